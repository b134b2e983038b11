#include "throng/excel/class_book.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/excel/labels.hpp"

namespace throng::excel {
namespace {

std::vector<Mention> read_list(const Sheet& sheet, Problems& problems) {
  std::vector<Mention> names;
  for (const Row& row : sheet.rows) {
    const uint32_t column = row.cells.front().column;
    const std::string list = sheet.value(row, column, problems);
    const bool may_be_title =
        &row == sheet.rows.data() && sheet.rows.size() > 1 && list.contains(' ');
    for (const std::string_view path : split(list, ",;")) {
      if (path.empty()) continue;
      names.push_back({std::filesystem::path(FileMention(std::string(path), {}).path).stem(),
                       sheet.place(row.number, column), may_be_title});
    }
    if (row.cells.size() > 1 && !is_note(row.cells[1].text)) {
      problems.error(sheet.place(row.number, row.cells[1].column),
                     "list workbooks one below another, and start a note with #");
    }
  }
  return names;
}

/// A sheet of labels, each with its value beside it.
Tag read_settings(const Sheet& sheet, Labels labels, Problems& problems) {
  std::span<const Row> rows = sheet.rows;
  if (!rows.empty() && rows[0].cells.size() == 1) {
    const std::string_view first_word = split(rows[0].cells[0].text, " :=").front();
    const bool is_title = did_you_mean(first_word, labels).empty();
    if (is_title) rows = rows.subspan(1);
  }

  const uint32_t column = rows.empty() ? 0 : rows.front().cells.front().column;
  const LabelledRows labelled(sheet, rows, column, labels, problems);
  labelled.refuse_cells([&](uint32_t other) { return other == column + 1; },
                        "is not beside its label");
  auto attributes = labelled.attributes_in(column + 1);
  if (labelled.has("Parent") && !std::ranges::contains(attributes, "Parent", &Attribute::name)) {
    attributes.push_back({"Parent"});
  }
  return {sheet.name, sheet.place(), std::move(attributes), problems};
}

void read_class_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  Tag tag = read_settings(sheet, class_labels, problems);
  const std::string place = tag.place_of("Parent");
  if (const auto parent = tag.take("Parent")) book.parent = {*parent, place};
  book.members.components = tag.take_list("Components");
}

void read_game_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  Tag tag = read_settings(sheet, game_labels, problems);
  book.game = read_game(tag);
}

void read_spawn_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  const auto heading = std::ranges::find_if(sheet.rows, [](const Row& row) {
    return !label_in(spawn_labels, row.cells.front().text).empty();
  });
  if (heading == sheet.rows.end()) {
    return problems.error(sheet.place(), "no row has the headings FilePath, ID, ConfigID, X, Y, Z");
  }

  for (const Row& row : std::span(heading + 1, sheet.rows.end())) {
    std::vector<Attribute> attributes;
    for (const Cell& cell : row.cells) {
      const std::string name(heading->text(cell.column));
      if (is_note(name) || (name.empty() && is_note(cell.text))) continue;
      attributes.push_back({name.empty() ? "without a heading" : name,
                            sheet.value(row, cell.column, problems),
                            sheet.place(row.number, cell.column)});
    }

    const bool has_spawn = attributes.size() > 1;
    Tag tag("Seed", sheet.place(row.number, row.cells.front().column), attributes, problems);
    auto& spawns = book.spawn_files[FileMention(tag.take_required("FilePath"), {}).path];
    if (has_spawn) spawns.push_back(read_spawn(tag));
  }
}

void read_include_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  book.includes.append_range(read_list(sheet, problems) | std::views::as_rvalue);
}

void read_ref_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  book.copies.append_range(read_list(sheet, problems) | std::views::as_rvalue);
}

struct SheetKind {
  enum class Match : uint8_t { Anywhere, StartOfWord, Word, WholeName };

  std::string_view word;
  Match match;
  void (*read)(const Sheet&, ClassBook&, Problems&);  ///< Null for a sheet that is ignored.
};

constexpr auto sheet_kinds = std::to_array<SheetKind>({
    {"Property", SheetKind::Match::Anywhere, read_property_sheet},
    {"Properties", SheetKind::Match::Anywhere, read_property_sheet},
    {"Record", SheetKind::Match::Anywhere, read_record_sheet},
    {"Include", SheetKind::Match::Anywhere, read_include_sheet},
    {"Ref", SheetKind::Match::Word, read_ref_sheet},
    {"Spawn", SheetKind::Match::StartOfWord, read_spawn_sheet},
    {"Class", SheetKind::Match::WholeName, read_class_sheet},
    {"Game", SheetKind::Match::WholeName, read_game_sheet},
    {"Component", SheetKind::Match::Anywhere, nullptr},
    {"Note", SheetKind::Match::Word, nullptr},
});

bool is_at(std::string_view name, size_t at, const SheetKind& kind) {
  if (kind.match == SheetKind::Match::WholeName) return equal_ignoring_case(name, kind.word);
  if (!equal_ignoring_case(name.substr(at, kind.word.size()), kind.word)) return false;

  const auto is_letter = [&](size_t index) {
    return index < name.size() && std::isalpha(static_cast<unsigned char>(name[index])) != 0;
  };
  size_t end = at + kind.word.size();
  if (equal_ignoring_case(name.substr(end, 1), "s")) ++end;
  if (kind.match == SheetKind::Match::Anywhere) return true;
  return !is_letter(at - 1) && (kind.match == SheetKind::Match::StartOfWord || !is_letter(end));
}

bool is_id(const Cell& cell) {
  return is_id_label(cell.text);
}

bool has_table(const Sheet& sheet) {
  return std::ranges::any_of(sheet.rows, [](const Row& row) { return is_id(row.cells.front()); });
}

/// The first such word in the name decides, but a table in "Notes_Property" is data.
const SheetKind* kind_of(const Sheet& sheet) {
  const std::string_view name = trim_cell(sheet.name);
  const SheetKind* ignored = nullptr;
  for (size_t at = 0; at < name.size(); ++at) {
    for (const SheetKind& kind : sheet_kinds) {
      if (!is_at(name, at, kind)) continue;
      if (kind.read || !has_table(sheet)) return &kind;
      ignored = &kind;
    }
  }
  return ignored;
}

/// Rows that start with #, and columns to the left of the table whose heading does.
void drop_notes(Sheet& sheet) {
  for (const Row& row : sheet.rows) {
    const auto first = std::ranges::find_if_not(row.cells, is_note, &Cell::text);
    if (first == row.cells.end() || !is_id(*first)) continue;
    if (first == row.cells.begin()) break;

    const uint32_t left = first->column;
    for (Row& each : sheet.rows)
      std::erase_if(each.cells, [&](const Cell& cell) { return cell.column < left; });
    break;
  }
  std::erase_if(sheet.rows, [](const Row& row) {
    return row.cells.empty() || is_note(row.cells.front().text);
  });
}

/// A sheet of no kind is for people, unless it seems to have been meant as data.
void check_is_for_people(const Sheet& sheet, Problems& problems) {
  const std::string word(split(sheet.name, " _-0123456789").front());
  const std::string hint = did_you_mean(word, std::span(sheet_kinds).first(4), &SheetKind::word);
  if (!hint.empty()) {
    problems.error(sheet.place(), "the sheet's name does not say what it holds{}", hint);
  } else if (has_table(sheet)) {
    problems.warning(sheet.place(), "the sheet is ignored; {}",
                     "put Property, Record or Notes in its name");
  }
}

}  // namespace

ClassBook read_class_book(const std::string& file, std::vector<Sheet> sheets, Problems& problems) {
  ClassBook book{.name = std::filesystem::path(file).stem(), .file = file};
  bool has_data = false;
  for (Sheet& sheet : sheets) {
    if (is_note(sheet.name)) continue;
    drop_notes(sheet);

    const SheetKind* kind = kind_of(sheet);
    if (!kind) check_is_for_people(sheet, problems);
    if (!kind || !kind->read) continue;

    has_data = true;
    book.declares_members |= kind->read != read_game_sheet && kind->read != read_spawn_sheet;
    kind->read(sheet, book, problems);
  }
  if (!has_data) {
    problems.error(file, "no sheet has Property or Record in its name; {}",
                   "start the workbook's name with # if it is not game data");
  }
  return book;
}

}  // namespace throng::excel
