#include "throng/excel/labels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"

namespace throng::excel {

std::string_view label_in(Labels labels, std::string_view text) {
  std::string word(text);
  std::erase(word, ' ');
  const auto found = std::ranges::find_if(
      labels, [&](std::string_view label) { return equal_ignoring_case(label, word); });
  return found == labels.end() ? std::string_view() : *found;
}

LabelledRows::LabelledRows(const Sheet& sheet, std::span<const Row> rows, uint32_t label_column,
                           Labels labels, Problems& problems)
    : sheet_(sheet), label_column_(label_column), problems_(problems) {
  for (const Row& row : rows) {
    const std::string_view text = row.text(label_column);
    const std::string_view label = label_in(labels, text);
    const std::string place = sheet.place(row.number, label_column);
    if (text.empty()) {
      problems.error(place, "this row has no label; put # here if it is a note");
    } else if (label.empty()) {
      const std::string hint = did_you_mean(text, labels);
      problems.error(place, "{} is not a label{}", in_quotes(text),
                     hint.empty() ? fmt::format("; use {}", fmt::join(labels, ", ")) : hint);
    } else if (has(label)) {
      problems.error(place, "there is already a row for {}", label);
    } else {
      rows_.emplace_back(label, &row);
    }
  }
}

bool LabelledRows::has(std::string_view label) const {
  return std::ranges::any_of(rows_, [&](const auto& entry) { return entry.first == label; });
}

std::vector<Attribute> LabelledRows::attributes_in(uint32_t column) const {
  const bool holds_text = std::ranges::any_of(rows_, [&](const auto& entry) {
    return entry.first == "Type" && equal_ignoring_case(entry.second->text(column), "string");
  });

  std::vector<Attribute> attributes;
  for (const auto& [label, row] : rows_) {
    std::string text = sheet_.value(*row, column, problems_, holds_text);
    if (text.empty()) continue;
    attributes.push_back({std::string(label), std::move(text), sheet_.place(row->number, column)});
  }
  return attributes;
}

void LabelledRows::refuse_cells(const std::function<bool(uint32_t column)>& is_used,
                                std::string_view why) const {
  for (const auto& [label, row] : rows_) {
    for (const Cell& cell : row->cells) {
      if (cell.column <= label_column_ || is_used(cell.column) || is_note(cell.text)) continue;
      problems_.error(sheet_.place(row->number, cell.column), "{} {}", in_quotes(cell.text), why);
    }
  }
}

}  // namespace throng::excel
