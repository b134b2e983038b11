#pragma once

#include <filesystem>

#include "throng/excel/sheet.hpp"

namespace throng::excel {

/// How a cell looks. Plain and Label cells take numbers; Text ones keep whatever is typed as it
/// is, so that Excel does not turn "1-2" into a date.
enum class Look : uint8_t { Plain, Text, Label, Heading };

/// A sheet to be written.
struct FormattedSheet {
  struct Entry {
    std::string text;
    Look look = Look::Plain;
  };

  std::string name;
  std::vector<std::vector<Entry>> rows;
  std::vector<Look> columns;   ///< For cells that a designer adds.
  bool holds_heading = false;  ///< Whether the first row stays in view while the rest scroll.
};

/// Makes a workbook that does not exist yet. Throws an Error that names the cause.
void write_xlsx(const std::filesystem::path& path, const std::vector<FormattedSheet>& sheets);

}  // namespace throng::excel
