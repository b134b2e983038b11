#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "throng/core/problems.hpp"
#include "throng/core/text.hpp"

namespace throng::excel {

/// A cell that is not blank.
struct Cell {
  enum class Kind : uint8_t {
    Text,
    Number,
    Boolean,  ///< Its text is TRUE or FALSE.
    Fault,    ///< It has no value that can be trusted, and its text says why.
  };

  uint32_t column = 0;  ///< From 0.
  Kind kind = Kind::Text;
  std::string text;  ///< Trimmed.
};

/// A row that has a cell.
struct Row {
  const Cell* at(uint32_t column) const;

  /// Empty for a blank cell.
  std::string_view text(uint32_t column) const;

  uint32_t number = 0;      ///< From 1.
  std::vector<Cell> cells;  ///< From left to right.
  bool is_banner = false;   ///< It is one cell, merged across columns.
};

struct Sheet {
  /// "Item.xlsx:Property" and "Item.xlsx:Property!C12".
  std::string place() const { return file + ':' + name; }
  std::string place(uint32_t row, uint32_t column) const;

  /// What a cell stands for: its text without `quoted`'s marks, or 1 or 0 for a Boolean unless it
  /// is wanted `as_text`. Empty for a blank, and for a Fault, which it reports.
  std::string value(const Row& row, uint32_t column, Problems& problems,
                    bool as_text = false) const;

  std::string file;
  std::string name;
  std::vector<Row> rows;
};

/// "C12".
std::string cell_name(uint32_t row, uint32_t column);

/// Without the spaces around it, no-break and ideographic ones included.
std::string_view trim_cell(std::string_view text);

/// Whether a row or a column that starts with this text is a note, and no part of the data.
inline bool is_note(std::string_view text) {
  return text.starts_with('#');
}

/// Whether it is the label that heads a table of properties, columns or elements.
inline bool is_id_label(std::string_view text) {
  return equal_ignoring_case(text, "Id");
}

/// What to put in a cell for `text`: itself, or in double quotes if it would not survive trimming.
std::string quoted(const std::string& text);

}  // namespace throng::excel
