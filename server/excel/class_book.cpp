#include "throng/excel/class_book.hpp"

#include <algorithm>
#include <filesystem>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/excel/labels.hpp"

namespace throng::excel {
namespace {

/// A first row that can only be a title: a phrase, alone or merged across the sheet.
bool is_title(const Row& row) {
  const std::string& text = row.cells.front().text;
  return !is_identifier(std::filesystem::path(text).stem().string()) &&
         row.cells.back().text == text;
}

std::span<const Row> below_title(const Sheet& sheet) {
  return {std::ranges::find_if_not(sheet.rows, is_title), sheet.rows.end()};
}

std::vector<Mention> read_list(const Sheet& sheet, Problems& problems) {
  std::vector<Mention> names;
  for (const Row& row : below_title(sheet)) {
    const uint32_t column = row.cells.front().column;
    std::string path = sheet.value(row, column, problems);
    if (path.empty()) continue;
    names.push_back({std::filesystem::path(FileMention(std::move(path), {}).path).stem(),
                     sheet.place(row.number, column)});
  }
  return names;
}

/// A sheet of labels, each with its value beside it.
Tag read_settings(const Sheet& sheet, Labels labels, Problems& problems) {
  auto rows = below_title(sheet);
  // Here a single word can be a title too.
  if (!rows.empty() && rows[0].cells.size() == 1 &&
      did_you_mean(rows[0].cells[0].text, labels).empty()) {
    rows = rows.subspan(1);
  }

  const uint32_t column = rows.empty() ? 0 : rows.front().cells.front().column;
  const LabelledRows labelled(sheet, rows, column, labels, problems);
  labelled.refuse_cells([&](uint32_t other) { return other == column + 1; },
                        "is not beside its label");
  auto attributes = labelled.attributes_in(column + 1);
  if (labelled.has("Parent") && std::ranges::count(attributes, "Parent", &Attribute::name) == 0) {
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
  std::ranges::move(read_list(sheet, problems), std::back_inserter(book.includes));
}

void read_ref_sheet(const Sheet& sheet, ClassBook& book, Problems& problems) {
  std::ranges::move(read_list(sheet, problems), std::back_inserter(book.copies));
}

struct SheetKind {
  enum class Match : uint8_t { Anywhere, Word, WholeName };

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
    {"Spawn", SheetKind::Match::Word, read_spawn_sheet},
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
  return kind.match == SheetKind::Match::Anywhere || (!is_letter(at - 1) && !is_letter(end));
}

/// The first such word in the name decides.
const SheetKind* kind_of(std::string_view name) {
  for (size_t at = 0; at < name.size(); ++at) {
    for (const SheetKind& kind : sheet_kinds) {
      if (is_at(name, at, kind)) return &kind;
    }
  }
  return nullptr;
}

/// A sheet of no kind is for people, unless it seems to have been meant as data.
void check_is_for_people(const Sheet& sheet, Problems& problems) {
  const std::string word(split(sheet.name, " _-0123456789").front());
  const std::string hint = did_you_mean(word, std::span(sheet_kinds).first(4), &SheetKind::word);
  const bool has_table = std::ranges::any_of(
      sheet.rows, [](const Row& row) { return equal_ignoring_case(row.cells.front().text, "Id"); });
  if (!hint.empty()) {
    problems.error(sheet.place(), "the sheet's name does not say what it holds{}", hint);
  } else if (has_table) {
    problems.warning(sheet.place(), "the sheet is ignored; {}",
                     "put Property, Record or Notes in its name");
  }
}

}  // namespace

ClassBook read_class_book(const std::string& file, std::vector<Sheet> sheets, Problems& problems) {
  ClassBook book{.name = std::filesystem::path(file).stem(), .file = file};
  bool has_data = false;
  for (Sheet& sheet : sheets) {
    std::erase_if(sheet.rows, [](const Row& row) { return is_note(row.cells.front().text); });
    if (is_note(sheet.name)) continue;

    const SheetKind* kind = kind_of(trim_cell(sheet.name));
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
