#include "throng/excel/cell_reader.hpp"

#include <algorithm>
#include <charconv>

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"

namespace throng::excel {
namespace {

using Kind = Cell::Kind;

/// Excel writes a control character as _x000D_, and the underscore of such text as _x005F_.
std::string unescaped(std::string text) {
  for (size_t at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
    if (at + 6 >= text.size() || text[at + 6] != '_') continue;
    unsigned code = 0;
    if (std::from_chars(&text[at + 4], &text[at + 6], code, 16).ptr != &text[at + 6]) continue;
    if (code < 0x80) text.replace(at, 7, 1, static_cast<char>(code));
  }
  return text;
}

/// Plain text, or runs of rich text. The phonetic guide is no part of it.
std::string text_in(Node string) {
  std::string text = child_named(string, "t").text().get();
  each_named(string, "r", [&](Node run) { text += child_named(run, "t").text().get(); });
  return text;
}

Cell text_cell(std::string raw) {
  constexpr size_t longest = size_t{128} << 10;  // Excel allows 32,767 characters.
  if (raw.size() > longest) return {0, Kind::Fault, "the text is longer than a cell can be"};

  const std::string text = unescaped(std::move(raw));
  if (!is_utf8(text) || text.contains('\0')) {
    return {0, Kind::Fault, "the text is not UTF-8"};
  }
  return {0, Kind::Text, std::string(trim_cell(text))};
}

/// Excel stores 0.1 as 0.10000000000000001, and shows a formula's result to 15 digits.
Cell number_cell(std::string_view digits, bool is_computed) {
  const bool is_whole = digits.find_first_not_of("-0123456789") == std::string_view::npos;
  if (is_whole) return {0, Kind::Number, std::string(digits)};

  auto number = parse_value(digits, Type::Float);
  if (!number) return {0, Kind::Fault, number.error()};
  if (is_computed)
    number = parse_value(fmt::format("{:.15g}", std::get<double>(*number)), Type::Float);
  return number ? Cell{0, Kind::Number, to_string(*number)} : Cell{0, Kind::Fault, number.error()};
}

bool is_date_format(unsigned id, std::string_view code) {
  if (code.empty()) {
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
           (id >= 50 && id <= 58);
  }
  // Look for a date's letters outside "literals", [colours] and escapes.
  for (size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (letter == '"' || letter == '[')
      at = std::min(code.find(letter == '[' ? ']' : '"', at + 1), code.size());
    if (letter == '\\' || letter == '_' || letter == '*') ++at;
    if (std::string_view("ymdhsYMDHS").contains(letter)) return true;
  }
  return false;
}

}  // namespace

RawCell::RawCell(Node cell) {
  for (auto each = cell.first_attribute(); each; each = each.next_attribute()) {
    const std::string_view key = local_name(each.name());
    if (key == "r") name = each.value();
    if (key == "t") type = each.value();
    if (key == "s") style = each.as_uint();
  }
  for (Node child = cell.first_child(); child; child = child.next_sibling()) {
    const std::string_view tag = local_name(child.name());
    if (tag == "v") value = child.text().get();
    if (tag == "is") inline_text = child;
    is_computed |= tag == "f";
  }
}

void CellReader::take_settings(Node workbook) {
  awaits_calculation_ = child_named(workbook, "calcPr").attribute("fullCalcOnLoad").as_bool();
}

void CellReader::read_strings(Node table) {
  each_named(table, "si", [&](Node string) { strings_.push_back(text_cell(text_in(string))); });
}

void CellReader::read_styles(Node styles) {
  std::map<unsigned, std::string_view> codes;
  for (const Node format : child_named(styles, "numFmts")) {
    codes[format.attribute("numFmtId").as_uint()] = format.attribute("formatCode").value();
  }
  std::map<unsigned, bool> is_date;
  for (const Node style : child_named(styles, "cellXfs")) {
    const auto [entry, is_new] = is_date.try_emplace(style.attribute("numFmtId").as_uint());
    if (is_new) entry->second = is_date_format(entry->first, codes[entry->first]);
    date_styles_.push_back(entry->second);
  }
}

Cell CellReader::read_cell(const RawCell& raw) const {
  const auto& [name, type, value, inline_text, style, is_computed] = raw;
  if (type == "inlineStr") return text_cell(text_in(inline_text));

  // A script leaves out the result, or writes 0 and asks for it to be calculated on opening.
  if (is_computed && ((value.empty() && type != "str") || (awaits_calculation_ && value == "0"))) {
    return {0, Kind::Fault,
            "the formula has no result yet; open it in Excel, or in LibreOffice and press "
            "Ctrl+Shift+F9, and save"};
  }
  if (value.empty()) return {};
  if (type == "str") return text_cell(std::string(value));
  if (type == "b") return {0, Kind::Boolean, value == "0" || value == "false" ? "FALSE" : "TRUE"};
  if (type == "e") return {0, Kind::Fault, fmt::format("the formula gives {}", value)};
  if (type == "s") {
    size_t index = strings_.size();
    std::from_chars(value.begin(), value.end(), index);
    if (index >= strings_.size()) throw Error("it is damaged: a cell's text is missing");
    return strings_[index];
  }

  if (type == "d" || (style < date_styles_.size() && date_styles_[style])) {
    return {0, Kind::Fault,
            "this has become a date or a time; format the cell as Text and type it again"};
  }
  return number_cell(trim(value), is_computed);
}

}  // namespace throng::excel
