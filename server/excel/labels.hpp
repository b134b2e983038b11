#pragma once

#include <array>
#include <functional>
#include <span>

#include "throng/data/tag.hpp"
#include "throng/excel/sheet.hpp"

namespace throng::excel {

using Labels = std::span<const std::string_view>;

// The labels of each kind of table, in the order in which they are written.

inline constexpr auto property_labels = std::to_array<std::string_view>(
    {"Type", "Public", "Private", "Save", "Cache", "Ref", "Force", "Upload", "Default", "Min",
     "Max", "MaxLength", "Precision", "RenamedFrom", "Desc"});
inline constexpr auto record_labels =
    std::to_array<std::string_view>({"Row", "Public", "Private", "Save", "Cache", "Ref", "Force",
                                     "Upload", "RenamedFrom", "Desc", "Col"});
inline constexpr auto column_labels =
    std::to_array<std::string_view>({"Type", "Ref", "Force", "Default", "Min", "Max", "MaxLength",
                                     "Precision", "RenamedFrom", "Desc"});
inline constexpr auto class_labels = std::to_array<std::string_view>({"Parent", "Components"});
inline constexpr auto game_labels =
    std::to_array<std::string_view>({"Rules", "PlayerClass", "StartScene"});
inline constexpr auto spawn_labels =
    std::to_array<std::string_view>({"FilePath", "ID", "ConfigID", "X", "Y", "Z"});

/// The label that `text` is, whatever its letter case and spaces; or nothing.
std::string_view label_in(Labels labels, std::string_view text);

/// Rows that have a label in one column. Each column to the right of it stands for one tag, with an
/// attribute for each row.
class LabelledRows {
 public:
  /// Reports the rows whose label is unknown or repeated.
  LabelledRows(const Sheet& sheet, std::span<const Row> rows, uint32_t label_column, Labels labels,
               Problems& problems);

  bool has(std::string_view label) const;

  /// Without those whose cells are blank.
  std::vector<Attribute> attributes_in(uint32_t column) const;

  /// Reports the cells in the columns for which `is_used` says no.
  void refuse_cells(const std::function<bool(uint32_t column)>& is_used,
                    std::string_view why) const;

 private:
  const Sheet& sheet_;
  uint32_t label_column_;
  Problems& problems_;
  std::vector<std::pair<std::string_view, const Row*>> rows_;
};

}  // namespace throng::excel
