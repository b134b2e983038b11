#include <algorithm>
#include <memory>
#include <set>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/excel/class_book.hpp"
#include "throng/excel/labels.hpp"

namespace throng::excel {
namespace {

constexpr auto words_for_sums =
    std::to_array<std::string_view>({"Total", "Totals", "Sum", "Average"});

/// A row of names that starts with Id, then labelled rows, then one element in each row.
class PropertyTable {
 public:
  PropertyTable(const Sheet& sheet, const Row& heading, ClassBook& book, Problems& problems)
      : sheet_(sheet),
        heading_(heading),
        key_column_(heading.cells.front().column),
        book_(book),
        problems_(problems),
        skeleton_(std::make_shared<Sheet>(sheet.file, sheet.name, std::vector{heading})) {}

  void read(std::span<const Row> rows) {
    const size_t labelled = count_labelled(rows);
    const LabelledRows labels(sheet_, rows.first(labelled), key_column_, property_labels,
                              problems_);
    read_columns(labels);

    book_.elements.reserve(book_.elements.size() + rows.size());
    for (const Row& row : rows.subspan(labelled)) {
      if (!row.is_banner && is_element(row, labels, &row == &rows[labelled])) read_element(row);
    }
    if (labelled < rows.size() &&
        !label_in(words_for_sums, rows.back().text(key_column_)).empty()) {
      problems_.warning(
          sheet_.place(rows.back().number, key_column_),
          "this row is read as an element; start it with # if it only adds up the others");
    }
  }

 private:
  struct Column {
    std::string name;  ///< Empty for a column that is not read.
    bool holds_text = false;
    bool is_repeated = false;  ///< Then it may not contradict the earlier one.
  };

  /// Desc is the last of them. Without it, a misspelt label among the others must not be taken for
  /// an element, so it is the last label within reach.
  size_t count_labelled(std::span<const Row> rows) const {
    size_t count = 0;
    for (size_t i = 0; i < std::min(rows.size(), property_labels.size() + 2); ++i) {
      const std::string_view label = label_in(property_labels, rows[i].text(key_column_));
      if (label == "Desc") return i + 1;
      if (!label.empty()) count = i + 1;
    }
    return count;
  }

  /// Reports a row that may be meant as labels or as a second heading.
  bool is_element(const Row& row, const LabelledRows& labels, bool is_first) {
    const std::string_view id = row.text(key_column_);
    const auto place = [&] { return sheet_.place(row.number, key_column_); };
    if (is_id_label(id)) {
      problems_.error(place(),
                      "a sheet has one row of names; put another table on a sheet of its own");
      return false;
    }

    std::string_view label = label_in(property_labels, id);
    if (label.empty() && is_first && !labels.has("Desc")) label = label_resembling(id);
    if (label.empty() || labels.has(label)) return true;
    problems_.error(
        place(),
        "{} could be an element or the label {}; labelled rows come first and end with Desc, {}",
        in_quotes(id), label, "and an element may have a label's name only if that row is there");
    return false;
  }

  static std::string_view label_resembling(std::string_view id) {
    for (const std::string_view word : {"Description", "Minimum", "Maximum"}) {
      if (equal_ignoring_case(id, word)) return word.substr(0, word[0] == 'D' ? 4 : 3);
    }
    const auto* found = std::ranges::find_if(property_labels, [&](std::string_view label) {
      return label.size() > 3 && slip_size(id, label) < too_far;
    });
    return found == property_labels.end() ? "" : *found;
  }

  void read_columns(const LabelledRows& labels) {
    labels.refuse_cells([&](uint32_t column) { return heading_.at(column) != nullptr; },
                        "is in a column that has no name");
    columns_.resize(heading_.cells.back().column + 1);
    std::set<std::string_view> names;
    for (const Cell& cell : std::span(heading_.cells).subspan(1)) {
      const std::string place = sheet_.place(heading_.number, cell.column);
      const std::string name = sheet_.value(heading_, cell.column, problems_, true);
      if (name.empty() || is_note(name)) continue;
      if (!names.insert(cell.text).second) {
        problems_.warning(place, "there is already a column {} on this sheet", name);
        columns_[cell.column].is_repeated = true;
      }

      columns_[cell.column].name = name;
      auto attributes = labels.attributes_in(cell.column);
      if (attributes.empty()) {
        book_.borrowed.push_back({name, place});
      } else if (!std::ranges::contains(attributes, "Type", &Attribute::name)) {
        problems_.error(place, "property {} has no Type", name);
        columns_[cell.column].name.clear();
      } else {
        attributes.push_back({"Id", name});
        Tag tag("Property", place, std::move(attributes), problems_);
        const FieldSpec property = read_field(tag, problems_);
        columns_[cell.column].holds_text = property.type == Type::String;
        declare(property);
      }
    }
  }

  static auto meaning_of(const FieldSpec& field) {
    return std::tie(field.flags, field.initial, field.min, field.max, field.max_length,
                    field.precision, field.renamed_from);
  }

  /// Of several sheets' definitions, the last wins.
  void declare(const FieldSpec& property) {
    auto& all = book_.members.properties;
    const auto earlier = std::ranges::find(all, property.name, &FieldSpec::name);
    if (earlier == all.end()) return all.push_back(property);

    if (earlier->type != property.type) {
      problems_.warning(property.place, "property {} is {} here, but {} at {}; the later one wins",
                        property.name, to_string(property.type), to_string(earlier->type),
                        earlier->place);
    } else if (meaning_of(*earlier) != meaning_of(property)) {
      problems_.warning(property.place, "property {} has other flags or attributes at {}; {}",
                        property.name, earlier->place,
                        "these win, so leave them all blank to keep those");
    }
    *earlier = property;
  }

  void read_element(const Row& row) {
    ElementSpec element{.id = sheet_.value(row, key_column_, problems_, true),
                        .class_name = book_.name,
                        .place = sheet_.place(row.number, key_column_)};
    element.values.reserve(row.cells.size());
    for (const Cell& cell : row.cells) {
      if (cell.column == key_column_) continue;
      if (!heading_.at(cell.column)) {
        warn_once(row, cell);
      } else if (const Column& column = columns_[cell.column]; !column.name.empty()) {
        add_value(element, row, cell, column);
      }
    }

    if (!element.id.empty()) {
      element.cell_of = [sheet = skeleton_, number = row.number](std::string_view property) {
        const std::vector<Cell>& names = sheet->rows.front().cells;
        const auto name = std::ranges::find(names, property, &Cell::text);
        return sheet->place(number, name == names.end() ? 0 : name->column);
      };
      book_.elements.push_back(std::move(element));
    } else if (!element.values.empty() && !row.at(key_column_)) {
      problems_.error(element.place, "this row has values but no Id");
    }
  }

  void add_value(ElementSpec& element, const Row& row, const Cell& cell, const Column& column) {
    std::string text = sheet_.value(row, cell.column, problems_, column.holds_text);
    if (cell.kind == Cell::Kind::Fault) return;

    // A Boolean goes as a number, so that an inherited string refuses it rather than holding "1".
    const bool is_number = cell.kind == Cell::Kind::Boolean && !column.holds_text;
    std::pair given(column.name, is_number ? Value(int64_t{text == "1"}) : Value(std::move(text)));
    if (!column.is_repeated || !std::ranges::contains(element.values, given)) {
      element.values.push_back(std::move(given));
    }
  }

  void warn_once(const Row& row, const Cell& cell) {
    if (is_note(cell.text) || !nameless_.insert(cell.column).second) return;
    problems_.warning(sheet_.place(row.number, cell.column),
                      "this column has no name, so it is ignored; call it #Notes if that is meant");
  }

  const Sheet& sheet_;
  const Row& heading_;
  uint32_t key_column_;
  ClassBook& book_;
  Problems& problems_;
  std::shared_ptr<const Sheet> skeleton_;  ///< Only the heading, to name cells by later.
  std::vector<Column> columns_;
  std::set<uint32_t> nameless_;
};

}  // namespace

void read_property_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  if (sheet.rows.empty()) return;

  const auto heading = std::ranges::find_if(
      sheet.rows, [](const Row& row) { return is_id_label(row.cells.front().text); });
  if (heading == sheet.rows.end()) {
    return problems.error(
        sheet.place(), "no row starts with Id; the row of names must, in the table's first column");
  }

  // Sorting a table with its heading leaves rows of it above.
  for (const Row& row : std::span(sheet.rows.begin(), heading)) {
    const std::string_view first = row.text(heading->cells.front().column);
    if (first.empty() || first.contains(' ') || row.cells.size() == 1) continue;
    problems.error(sheet.place(row.number, heading->cells.front().column),
                   "{} is above the row of names; move it below, or start it with #",
                   in_quotes(first));
  }
  PropertyTable(sheet, *heading, book, problems).read({heading + 1, sheet.rows.end()});
}

}  // namespace throng::excel
