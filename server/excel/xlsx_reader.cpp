#include "throng/excel/xlsx_reader.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <pugixml.hpp>

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/excel/archive.hpp"

namespace throng::excel {
namespace {

using Node = pugi::xml_node;
using Kind = Cell::Kind;

constexpr uint32_t most_sheet_rows = 1'048'576;
constexpr uint32_t most_sheet_columns = 16'384;
constexpr size_t most_sheets = 1000;
constexpr size_t most_cells = 16'000'000;

/// Some writers give every tag a prefix.
bool is_named(const char* full_name, std::string_view name) {
  const std::string_view full = full_name;
  return full.substr(full.find(':') + 1) == name;
}

Node child_named(Node parent, std::string_view name) {
  return parent.find_child([&](Node child) { return is_named(child.name(), name); });
}

template <class Visit>
void each_named(Node parent, std::string_view name, Visit visit) {
  for (const Node child : parent) {
    if (is_named(child.name(), name)) visit(child);
  }
}

/// One XML file of the archive, parsed in place.
class Part {
 public:
  Part(Archive& archive, const std::string& path) : bytes_(archive.read(path)) {
    constexpr auto options = pugi::parse_default | pugi::parse_ws_pcdata_single;
    const auto parsed = document_.load_buffer_inplace(bytes_.data(), bytes_.size(), options);
    if (!parsed) throw Error("{} is damaged: {}", path, parsed.description());
  }

  Node root() const { return document_.document_element(); }

 private:
  std::string bytes_;
  pugi::xml_document document_;
};

struct Relation {
  std::string type;
  std::string path;
};

/// The parts that one part refers to, by the ids that it uses.
std::map<std::string, Relation> relations_of(Archive& archive, const std::filesystem::path& part) {
  const auto folder = part.parent_path();
  const Part list(archive, folder / "_rels" / (part.filename().string() + ".rels"));
  std::map<std::string, Relation> all;
  for (const Node each : list.root()) {
    const auto target = folder / each.attribute("Target").value();
    all[each.attribute("Id").value()] = {
        std::filesystem::path(each.attribute("Type").value()).filename(),
        target.lexically_normal().relative_path()};
  }
  return all;
}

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
  if (!is_utf8(text) || text.find('\0') != std::string::npos) {
    return {0, Kind::Fault, "the text is not UTF-8"};
  }
  return {0, Kind::Text, std::string(trim_cell(text))};
}

/// Excel stores 0.1 as 0.10000000000000001, and shows a formula's result to 15 digits.
Cell number_cell(std::string_view digits, bool is_computed) {
  if (parse_value(digits, Type::Int)) return {0, Kind::Number, std::string(digits)};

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
    if (std::string_view("ymdhsYMDHS").find(letter) != std::string_view::npos) return true;
  }
  return false;
}

struct Spot {
  uint32_t row = 0;
  uint32_t column = 0;
};

Spot spot_named(std::string_view name) {
  Spot spot;
  const size_t letters = std::min(name.find_first_of("0123456789"), name.size());
  for (const char letter : name.substr(0, letters))
    spot.column = (spot.column * 26) + (letter & 0x1f);
  std::from_chars(name.begin() + letters, name.end(), spot.row);
  if (letters > 3 || --spot.column >= most_sheet_columns || spot.row > most_sheet_rows) {
    throw Error("it is damaged: {} is not a cell", in_quotes(name));
  }
  return spot;
}

class WorkbookReader {
 public:
  explicit WorkbookReader(const std::filesystem::path& path) : archive_(path) {}

  std::vector<Sheet> read(const std::string& file) {
    std::string main_part = "xl/workbook.xml";
    for (const auto& [id, relation] : relations_of(archive_, "")) {
      if (relation.type == "officeDocument") main_part = relation.path;
    }
    const Part book(archive_, main_part);
    awaits_calculation_ = child_named(book.root(), "calcPr").attribute("fullCalcOnLoad").as_bool();

    auto relations = relations_of(archive_, main_part);
    for (const auto& [id, relation] : relations) {
      if (relation.type == "sharedStrings") read_strings(Part(archive_, relation.path).root());
      if (relation.type == "styles") read_styles(Part(archive_, relation.path).root());
    }

    std::vector<Sheet> sheets;
    each_named(child_named(book.root(), "sheets"), "sheet", [&](Node entry) {
      if (sheets.size() == most_sheets) throw Error("it has more than {} sheets", most_sheets);
      const auto id = entry.find_attribute([](auto each) { return is_named(each.name(), "id"); });
      const Part part(archive_, relations[id.value()].path);
      sheets.push_back({file, entry.attribute("name").value(), read_rows(part.root())});
    });
    return sheets;
  }

 private:
  void read_strings(Node table) {
    each_named(table, "si",
               [&](Node string) { count(strings_.emplace_back(text_cell(text_in(string)))); });
  }

  void read_styles(Node styles) {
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

  std::vector<Row> read_rows(Node sheet) {
    std::vector<Row> rows;
    uint32_t number = 0;
    each_named(child_named(sheet, "sheetData"), "row", [&](Node entry) {
      const uint32_t before = std::exchange(number, entry.attribute("r").as_uint(number + 1));
      if (number <= before) throw Error("it is damaged: row {} is out of order", number);
      Row row = read_row(entry, number, rows.empty() ? 0 : rows.back().cells.size());
      if (!row.cells.empty()) rows.push_back(std::move(row));
    });
    for (const Node range : child_named(sheet, "mergeCells")) {
      spread(split(range.attribute("ref").value(), ":"), rows);
    }
    return rows;
  }

  Row read_row(Node entry, uint32_t number, size_t likely_size) {
    Row row{number};
    row.cells.reserve(likely_size);
    uint32_t next = 0;
    each_named(entry, "c", [&](Node node) {
      const auto name = node.attribute("r");
      const uint32_t column = name ? spot_named(name.value()).column : next;
      if (column < next) throw Error("it is damaged: {} is out of order", name.value());
      next = column + 1;

      Cell cell = read_cell(node);
      cell.column = column;
      if (!cell.text.empty()) count(row.cells.emplace_back(std::move(cell)));
    });
    return row;
  }

  Cell read_cell(Node node) const {
    const std::string_view type = node.attribute("t").value();
    if (type == "inlineStr") return text_cell(text_in(child_named(node, "is")));

    const std::string_view value = child_named(node, "v").text().get();
    const bool is_computed = child_named(node, "f");
    // A script leaves out the result, or writes 0 and asks for it to be calculated on opening.
    if (is_computed &&
        ((value.empty() && type != "str") || (awaits_calculation_ && value == "0"))) {
      return {0, Kind::Fault,
              "the formula has no result yet; recalculate and save in Excel or LibreOffice"};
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

    const size_t style = node.attribute("s").as_uint();
    if (type == "d" || (style < date_styles_.size() && date_styles_[style])) {
      return {0, Kind::Fault,
              "this has become a date or a time; format the cell as Text and type it again"};
    }
    return number_cell(trim(value), is_computed);
  }

  /// Only the first of several merged cells holds their value. People read it in each row.
  void spread(const std::vector<std::string_view>& range, std::vector<Row>& rows) {
    const Spot first = spot_named(range.front());
    const Spot last = spot_named(range.back());
    auto row = std::ranges::lower_bound(rows, first.row, {}, &Row::number);
    if (row == rows.end() || row->number != first.row || !row->at(first.column)) return;

    Cell cell = *row->at(first.column);
    for (; row != rows.end() && row->number <= last.row; ++row) {
      for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
        count(cell);
        if (row->at(cell.column)) continue;
        row->cells.insert(std::ranges::lower_bound(row->cells, cell.column, {}, &Cell::column),
                          cell);
      }
    }
  }

  /// A shared string or a merged cell takes little room in the file, however often it is used.
  void count(const Cell& cell) {
    text_size_ += cell.text.size();
    if (++cells_ <= most_cells && text_size_ <= largest_data_file) return;
    throw Error("it has more than {} cells, or {} MiB of text", most_cells,
                largest_data_file >> 20);
  }

  Archive archive_;
  std::vector<Cell> strings_;
  std::vector<bool> date_styles_;
  bool awaits_calculation_ = false;
  size_t cells_ = 0;
  size_t text_size_ = 0;
};

}  // namespace

Result<std::vector<Sheet>> read_xlsx(const std::filesystem::path& path, const std::string& name) {
  try {
    return WorkbookReader(path).read(name);
  } catch (const Error& error) {
    return Failure{error.what()};
  }
}

}  // namespace throng::excel
