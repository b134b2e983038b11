#include <algorithm>

#include "throng/core/text.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/excel/class_book.hpp"
#include "throng/excel/labels.hpp"

namespace throng::excel {
namespace {

using Rows = std::span<const Row>;

std::string_view first_text(const Row& row) {
  return row.cells.front().text;
}

/// A column may be called Id too, but no label comes under that.
bool starts_record(Rows rows) {
  return rows.size() > 1 && is_id_label(first_text(rows[0])) && !parse_type(first_text(rows[1])) &&
         (!label_in(record_labels, first_text(rows[1])).empty() ||
          parse_value(rows[1].cells.back().text, Type::Int));
}

/// The rows of one record: Id and other labelled rows, and then its columns.
class RecordBlock {
 public:
  RecordBlock(const Sheet& sheet, Rows rows, Problems& problems)
      : sheet_(sheet), rows_(rows), left_(rows[0].cells.front().column), problems_(problems) {}

  RecordSpec read() {
    size_t names = 1;
    while (names < rows_.size() && !starts_columns(rows_.subspan(names))) ++names;

    const LabelledRows labels(sheet_, rows_.subspan(1, names - 1), left_, record_labels, problems_);
    labels.refuse_cells([&](uint32_t column) { return column == left_ + 1; },
                        "is not beside its label");
    auto attributes = labels.attributes_in(left_ + 1);
    attributes.push_back({"Id", sheet_.value(rows_[0], left_ + 1, problems_, true)});
    Tag record("Record", sheet_.place(rows_[0].number, left_ + 1), attributes, problems_);

    const Rows columns = rows_.subspan(names);
    if (has_column_labels(columns)) {
      record.children() = labelled_columns(columns);
    } else if (!columns.empty()) {
      record.children() = bare_columns(columns);
    }
    return read_record(record, problems_);
  }

 private:
  bool has_column_labels(Rows rows) const {
    if (rows.size() < 2) return false;
    const std::string_view label = label_in(column_labels, rows[1].text(left_));
    return label == "Type" || (!label.empty() && equal_ignoring_case(rows[0].text(left_), "Tag"));
  }

  /// A column may have a label's name, and a label may be misspelt.
  bool starts_columns(Rows rows) const {
    const std::string_view below = rows.size() > 1 ? rows[1].text(left_) : "";
    if (parse_type(below) || has_column_labels(rows)) return true;

    const Cell* beside = rows[0].at(left_ + 1);
    const bool has_setting =
        beside && (beside->kind == Cell::Kind::Boolean || parse_value(beside->text, Type::Int));
    return !has_setting && label_in(record_labels, rows[0].text(left_)).empty();
  }

  /// A row of names after the label Tag, then labelled rows.
  std::vector<Tag> labelled_columns(Rows rows) {
    const Row& names = rows[0];
    const LabelledRows labels(sheet_, without_title(rows).subspan(1), left_, column_labels,
                              problems_);
    labels.refuse_cells([&](uint32_t column) { return names.at(column) != nullptr; },
                        "is in a column that has no Tag");
    std::vector<Tag> columns;
    for (const Cell& cell : names.cells) {
      if (cell.column > left_) add_column(columns, names, cell, labels.attributes_in(cell.column));
    }
    return columns;
  }

  /// NoahGameFrame's three rows, with no labels: names, types and descriptions.
  std::vector<Tag> bare_columns(Rows rows) {
    const Row& names = rows[0];
    std::vector<Tag> columns;
    for (const Cell& cell : names.cells) {
      std::vector<Attribute> attributes;
      for (size_t i = 1; i < std::min<size_t>(rows.size(), 3); ++i) {
        const std::string text = sheet_.value(rows[i], cell.column, problems_, true);
        if (i == 2 && equal_ignoring_case(text, "Desc")) continue;  // Its templates' filler.
        attributes.push_back(
            {i == 1 ? "Type" : "Desc", text, sheet_.place(rows[i].number, cell.column)});
      }
      add_column(columns, names, cell, std::move(attributes));
    }

    for (const Cell& type : rows.size() > 1 ? std::span(rows[1].cells) : std::span<const Cell>()) {
      if (names.at(type.column) || is_note(type.text)) continue;
      problems_.error(sheet_.place(names.number, type.column),
                      "this column has a type but no name");
    }
    if (rows.size() > 2 && !label_in(record_labels, rows[2].text(left_)).empty() &&
        parse_value(rows[2].text(left_ + 1), Type::Int)) {
      problems_.error(sheet_.place(rows[2].number, left_), "{} goes above the columns' names",
                      rows[2].text(left_));
    }
    if (rows.size() > 3 && without_title(rows).size() > 3) {
      problems_.error(sheet_.place(rows[3].number, left_),
                      "{} is in no record; each starts with Id", in_quotes(first_text(rows[3])));
    }
    return columns;
  }

  /// The last row may be the title of the next record.
  Rows without_title(Rows rows) const {
    const Row& last = rows.back();
    const bool is_title =
        last.cells.size() == 1 && label_in(column_labels, first_text(last)).empty();
    return is_title && rows.size() > 2 ? rows.first(rows.size() - 1) : rows;
  }

  void add_column(std::vector<Tag>& columns, const Row& names, const Cell& name,
                  std::vector<Attribute> attributes) {
    if (is_note(name.text)) return;
    attributes.push_back({"Tag", sheet_.value(names, name.column, problems_, true)});
    columns.emplace_back("Col", sheet_.place(names.number, name.column), std::move(attributes),
                         problems_);
  }

  const Sheet& sheet_;
  Rows rows_;
  uint32_t left_;
  Problems& problems_;
};

}  // namespace

void read_record_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  const Rows rows = sheet.rows;
  std::vector<size_t> starts;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (starts_record(rows.subspan(i))) starts.push_back(i);
  }
  starts.push_back(rows.size());

  for (const Row& row : rows.first(starts.front())) {
    if (label_in(record_labels, first_text(row)).empty() && starts.size() > 1) continue;
    problems.error(sheet.place(row.number, row.cells.front().column),
                   "{} is in no record; each starts with Id", in_quotes(first_text(row)));
    break;
  }

  std::vector<RecordSpec>& records = book.members.records;
  for (size_t i = 0; i + 1 < starts.size(); ++i) {
    const Rows block = rows.subspan(starts[i], starts[i + 1] - starts[i]);
    RecordSpec record = RecordBlock(sheet, block, problems).read();
    const auto twin = std::ranges::find(records, record.name, &RecordSpec::name);
    if (twin == records.end()) {
      records.push_back(std::move(record));
    } else {
      problems.error(record.place, "record {} is already declared at {}", record.name, twin->place);
    }
  }
}

}  // namespace throng::excel
