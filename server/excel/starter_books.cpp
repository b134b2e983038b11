#include "throng/excel/starter_books.hpp"

#include <ranges>
#include <set>

#include <fmt/format.h>

#include "throng/core/text.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/excel/labels.hpp"
#include "throng/excel/xlsx_writer.hpp"

namespace throng::excel {
namespace {

using Book = std::vector<FormattedSheet>;

/// A heading, and the attributes that go under it.
using Headed = std::pair<std::string, std::vector<Attribute>>;

std::string text_of(const std::vector<Attribute>& attributes, std::string_view label) {
  const auto found = std::ranges::find(attributes, label, &Attribute::name);
  return found == attributes.end() ? "" : quoted(found->text);
}

void add_labelled(FormattedSheet& sheet, Labels labels, const std::vector<Headed>& columns) {
  for (const std::string_view label : labels) {
    auto& row = sheet.rows.emplace_back();
    row.push_back({std::string(label), Look::Label});
    for (const auto& [name, attributes] : columns) {
      row.push_back({text_of(attributes, label), Look::Label});
    }
  }
}

void add_table(FormattedSheet& sheet, const std::string& corner, Labels labels,
               const std::vector<Headed>& columns) {
  auto& heading = sheet.rows.emplace_back();
  heading.push_back({corner, Look::Heading});
  for (const auto& [name, attributes] : columns) heading.push_back({name, Look::Heading});
  add_labelled(sheet, labels, columns);
}

FormattedSheet settings_sheet(const std::string& name, Labels labels,
                              const std::vector<Attribute>& attributes) {
  FormattedSheet sheet{name};
  add_labelled(sheet, labels, {{{}, attributes}});
  return sheet;
}

/// `type` is null for a fragment.
FormattedSheet property_sheet(const ClassFile& file, const Class* type,
                              const std::vector<const ElementSpec*>& elements) {
  FormattedSheet sheet{.name = "Property", .columns = {Look::Text}, .holds_heading = true};
  std::vector<Headed> columns;
  std::map<std::string, size_t> positions;
  const auto position_of = [&](const FieldSpec& property, bool is_own) {
    const auto [entry, is_new] = positions.try_emplace(property.name, columns.size() + 1);
    if (is_new) {
      columns.emplace_back(property.name,
                           is_own ? attributes_of(property) : std::vector<Attribute>());
      sheet.columns.push_back(property.type <= Type::Float ? Look::Plain : Look::Text);
    }
    return entry->second;
  };
  for (const FieldSpec& property : file.properties) position_of(property, true);

  std::vector<std::vector<FormattedSheet::Entry>> rows;
  for (const ElementSpec* element : elements) {
    auto& row = rows.emplace_back();
    row.push_back(
        {is_note(element->id) ? '"' + element->id + '"' : quoted(element->id), Look::Text});
    for (const auto& [name, value] : element->values) {
      const Field& field = *type->properties().match(name);
      const std::string text = to_string(value);
      const bool is_text = field.type == Type::String;
      if (is_text ? text.empty() && !field.initial : trim(text).empty()) continue;

      const size_t position = position_of(field, false);
      row.resize(std::max(row.size(), position + 1));
      row[position] = {is_text ? quoted(text) : std::string(trim(text)), sheet.columns[position]};
    }
  }

  add_table(sheet, "Id", property_labels, columns);
  sheet.rows.append_range(rows | std::views::as_rvalue);
  return sheet;
}

FormattedSheet record_sheet(const std::vector<RecordSpec>& records) {
  FormattedSheet sheet{"Record"};
  for (const RecordSpec& record : records) {
    // Without Col, which is only a count to keep in step.
    const Labels labels = Labels(record_labels).first(record_labels.size() - 1);
    add_table(sheet, "Id", labels, {{record.name, attributes_of(record)}});

    std::vector<Headed> columns;
    columns.reserve(record.columns.size());
    for (const FieldSpec& column : record.columns) {
      columns.emplace_back(column.name, attributes_of(column));
    }
    add_table(sheet, "Tag", column_labels, columns);
    sheet.rows.emplace_back();
  }
  return sheet;
}

FormattedSheet spawn_sheet(const GameFiles& files) {
  FormattedSheet sheet{.name = "Spawn",
                       .rows = {{}},
                       .columns = {Look::Text, Look::Text, Look::Text, {}, {}, {}},
                       .holds_heading = true};
  for (const std::string_view label : spawn_labels) {
    sheet.rows[0].push_back({std::string(label), Look::Heading});
  }
  for (const auto& [path, spawns] : files.spawn_files) {
    if (spawns.empty()) sheet.rows.push_back({{path, Look::Text}});
    for (const SpawnSpec& spawn : spawns) {
      auto attributes = attributes_of(spawn);
      attributes.push_back({"FilePath", path});
      auto& row = sheet.rows.emplace_back();
      for (const std::string_view label : spawn_labels) {
        row.push_back({text_of(attributes, label), sheet.columns[row.size()]});
      }
    }
  }
  return sheet;
}

/// The name of a workbook for each class file that is included, or is shared by classes.
std::map<std::string, std::string> name_fragments(const GameFiles& files) {
  std::map<std::string, std::string> names;
  std::set<std::string> taken{"Game", "IObject"};
  std::set<std::string> used;
  for (const ClassEntry& entry : files.classes) {
    taken.insert(entry.name);
    if (!entry.path.empty() && !used.insert(entry.path).second) names[entry.path];
  }
  for (const auto& [path, file] : files.class_files) {
    for (const FileMention& fragment : file.includes) names[fragment.path];
  }

  for (auto& [path, name] : names) {
    name = std::filesystem::path(path).stem();
    std::ranges::replace_if(
        name, [](char letter) { return !is_identifier(std::string{'_', letter}); }, '_');
    while (!is_identifier(name) || !taken.insert(name).second) name.insert(0, "_");
  }
  return names;
}

std::map<std::string, Book> lay_out(const GameFiles& files, const Registry& registry) {
  const auto fragments = name_fragments(files);
  std::map<std::string, std::vector<const ElementSpec*>> elements;
  for (const ElementSpec& element : files.elements)
    elements[element.class_name].push_back(&element);

  std::map<std::string, Book> books;
  const auto add_book = [&](const std::string& name, const ClassFile& file, const Class* type) {
    Book& book = books[name] = {property_sheet(file, type, elements[name])};
    if (!file.records.empty()) book.push_back(record_sheet(file.records));
    if (!file.includes.empty()) book.push_back({"Include"});
    for (const FileMention& fragment : file.includes) {
      book.back().rows.push_back({{fragments.at(fragment.path), Look::Text}});
    }

    std::vector<Attribute> settings;
    if (type && type->parent()) settings.push_back({"Parent", type->parent()->name()});
    if (!file.components.empty()) {
      settings.push_back({"Components", fmt::format("{}", fmt::join(file.components, ", "))});
    }
    book.push_back(settings_sheet("Class", Labels(class_labels).subspan(type ? 0 : 1), settings));
  };

  for (const auto& [path, name] : fragments) add_book(name, files.class_files.at(path), nullptr);
  for (const ClassEntry& entry : files.classes) {
    ClassFile file;
    if (fragments.contains(entry.path)) {
      file.includes.emplace_back(entry.path, "");
    } else if (!entry.path.empty()) {
      file = files.class_files.at(entry.path);
    }
    add_book(entry.name, file, &registry.class_named(entry.name));
  }

  if (!files.spawn_files.empty()) books[std::string(scene_class)].push_back(spawn_sheet(files));
  if (!files.game.place.empty()) {
    books["Game"].push_back(settings_sheet("Game", game_labels, attributes_of(files.game)));
  }
  return books;
}

}  // namespace

size_t write_starter_books(const GameFiles& files, const Registry& registry,
                           const std::filesystem::path& folder) {
  const auto books = lay_out(files, registry);
  const auto path_of = [&](const std::string& name) { return folder / (name + ".xlsx"); };
  for (const auto& [name, book] : books) {
    if (exists(path_of(name)))
      throw Error("{} exists, and is not replaced", path_of(name).string());
  }

  create_directories(folder);
  for (const auto& [name, book] : books) {
    try {
      write_xlsx(path_of(name), book);
    } catch (const Error& error) {
      throw Error("{}: {}", path_of(name).string(), error.what());
    }
  }
  return books.size();
}

}  // namespace throng::excel
