#pragma once

#include "throng/excel/part.hpp"
#include "throng/excel/sheet.hpp"

namespace throng::excel {

/// What a <c> says, gathered in one pass.
struct RawCell {
  explicit RawCell(Node cell);

  std::string_view name;
  std::string_view type;
  std::string_view value;
  Node inline_text;
  size_t style = 0;
  bool is_computed = false;
};

/// Finds the value that Excel would show for a cell, from what the whole workbook shares.
class CellReader {
 public:
  void take_settings(Node workbook);
  void read_strings(Node table);
  void read_styles(Node styles);

  /// Its text is empty for a blank.
  Cell read_cell(const RawCell& raw) const;

 private:
  std::vector<Cell> strings_;
  std::vector<bool> date_styles_;
  bool awaits_calculation_ = false;
};

}  // namespace throng::excel
