#include "throng/excel/sheet.hpp"

#include <algorithm>

#include "throng/core/text.hpp"

namespace throng::excel {
namespace {

bool is_bare(std::string_view text) {
  return !text.empty() && trim_cell(text) == text;
}

/// Quotes are marks only around text that needs them, so most quotations stay as they are.
bool has_marks(std::string_view text) {
  while (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
    if (!is_bare(text) || is_note(text)) return true;
  }
  return false;
}

}  // namespace

const Cell* Row::at(uint32_t column) const {
  if (column < cells.size() && cells[column].column == column) return &cells[column];
  const auto found = std::ranges::lower_bound(cells, column, {}, &Cell::column);
  return found != cells.end() && found->column == column ? &*found : nullptr;
}

std::string_view Row::text(uint32_t column) const {
  const Cell* cell = at(column);
  return cell ? cell->text : std::string_view();
}

std::string Sheet::place(uint32_t row, uint32_t column) const {
  return fmt::format("{}:{}!{}", file, name, cell_name(row, column));
}

std::string Sheet::value(const Row& row, uint32_t column, Problems& problems, bool as_text) const {
  const Cell* cell = row.at(column);
  if (!cell) return {};

  const std::string& text = cell->text;
  if (cell->kind == Cell::Kind::Fault) {
    problems.error(place(row.number, column), "{}", text);
    return {};
  }
  if (cell->kind == Cell::Kind::Boolean && !as_text) return text == "TRUE" ? "1" : "0";
  return has_marks(text) ? text.substr(1, text.size() - 2) : text;
}

std::string cell_name(uint32_t row, uint32_t column) {
  std::string name = std::to_string(row);
  for (uint32_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
    name.insert(name.begin(), static_cast<char>('A' + ((rest - 1) % 26)));
  }
  return name;
}

std::string_view trim_cell(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    text = trim(text);
    for (const std::string_view space : {"\u00a0", "\u3000"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string quoted(const std::string& text) {
  return is_bare(text) && !has_marks(text) ? text : '"' + text + '"';
}

}  // namespace throng::excel
