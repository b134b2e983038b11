#include "gm_tables.hpp"

#include <fmt/format.h>

#include "throng/core/text.hpp"

namespace throng::cli {
namespace {

using Cells = std::vector<std::string>;

std::string cell_of(const gm::Json& value) {
  if (value.is_null()) return "";
  return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

/// In columns of the terminal, as fmt counts them when it pads.
size_t width_of(const std::string& text) {
  const size_t room = (2 * text.size()) + 1;
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

std::string aligned(const std::vector<Cells>& rows, const std::string& indent) {
  std::vector<size_t> widths(rows.empty() ? 0 : rows[0].size(), 1);
  for (const Cells& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }

  std::string text;
  for (const Cells& row : rows) {
    text += indent;
    for (size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:{}}  ", row[i], widths[i]);
    text += row.back();
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

bool is_table(const gm::Json& value) {
  return value.is_array() && std::ranges::all_of(value, [](const auto& row) {
           return row.is_object() && !row.empty();
         });
}

std::string table_of(const gm::Json& list, const std::string& indent) {
  Cells columns;
  for (const gm::Json& row : list) {
    for (const auto& [name, value] : row.items()) {
      if (!std::ranges::contains(columns, name)) columns.push_back(name);
    }
  }

  std::vector<Cells> rows(1);
  for (const std::string& name : columns) rows[0].push_back(printable(name));
  for (const gm::Json& row : list) {
    Cells& cells = rows.emplace_back();
    for (const std::string& name : columns) cells.push_back(cell_of(row.value(name, gm::Json())));
  }
  return aligned(rows, indent);
}

std::string lay_out(const gm::Json& value, const std::string& indent) {
  if (value.is_structured() && value.empty()) return indent + "(none)\n";
  if (is_table(value) && !value[0].contains("properties")) return table_of(value, indent);

  std::string blocks;
  if (is_table(value)) {
    for (const gm::Json& child : value) blocks += lay_out(child, indent);
    return blocks;
  }
  if (!value.is_object()) return indent + cell_of(value) + '\n';

  std::vector<Cells> pairs;
  for (const auto& [name, member] : value.items()) {
    if (member.is_object() || is_table(member)) {
      blocks += fmt::format("{}{}:\n{}", indent, printable(name), lay_out(member, indent + "  "));
    } else {
      pairs.push_back({printable(name), cell_of(member)});
    }
  }
  return aligned(pairs, indent) + blocks;
}

}  // namespace

std::string as_tables(const gm::Json& answer) {
  if (answer.is_null()) return "done\n";
  const bool is_one_value = answer.is_object() && answer.size() == 1 && answer.contains("value");
  return lay_out(is_one_value ? answer["value"] : answer, "");
}

}  // namespace throng::cli
