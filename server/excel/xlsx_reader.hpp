#pragma once

#include <filesystem>

#include "throng/excel/sheet.hpp"

namespace throng::excel {

/// The sheets of an .xlsx file, in their order, as Excel would show their values. `name` is what
/// messages call the file. A failure names the cause but not the file.
Result<std::vector<Sheet>> read_xlsx(const std::filesystem::path& path, const std::string& name);

}  // namespace throng::excel
