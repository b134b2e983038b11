#include "throng/data/tag_forms.hpp"

#include <set>

#include <fmt/format.h>

#include "throng/core/text.hpp"

namespace throng {
namespace {

Flags take_flags(Tag& tag) {
  Flags flags = Flags::None;
  for (const auto& [name, flag] : flag_names) {
    if (tag.take_flag(name)) flags = flags | flag;
  }
  return flags;
}

std::optional<Value> unless_blank(const std::optional<std::string>& text) {
  if (!text || trim(*text).empty()) return std::nullopt;
  return *text;
}

/// Collects the attributes that have something to say.
struct Given {
  void add(const char* name, std::string text) {
    if (!text.empty()) all.push_back({name, std::move(text)});
  }

  void add_value(const char* name, const std::optional<Value>& value) {
    if (value) add(name, to_string(*value));
  }

  void add_flags(Flags flags) {
    for (const auto& [name, flag] : flag_names) {
      if (has(flags, flag)) add(name, "1");
    }
  }

  std::vector<Attribute> all;
};

std::string read_id(Tag& tag) {
  std::string id = tag.take_required("Id");
  tag.refuse_other_attributes();
  tag.refuse_children();
  return id;
}

/// Calls `read` with each `<item>` in the section.
template <class Reader>
void read_section(Tag& section, std::string_view item, Reader read) {
  section.refuse_other_attributes();
  for (Tag& tag : section.children()) {
    if (tag.is(item)) {
      read(tag);
    } else {
      tag.refuse(fmt::format("<{}>", item));
    }
  }
}

template <class Spec>
void refuse_duplicates(const std::vector<Spec>& specs, Problems& problems) {
  std::set<std::string_view> names;
  for (const Spec& spec : specs) {
    if (names.insert(spec.name).second) continue;
    problems.error(spec.place, "{} is declared twice in this file", spec.name);
  }
}

}  // namespace

FieldSpec read_field(Tag& tag, Problems& problems) {
  const bool is_column = tag.is("Col");
  FieldSpec field{.name = tag.take_required(is_column ? "Tag" : "Id"), .place = tag.place()};
  const std::string type_place = tag.place_of("Type");
  const std::string type_name = tag.take_required("Type");

  field.flags = take_flags(tag);
  field.initial = unless_blank(tag.take("Default"));
  field.min = unless_blank(tag.take("Min"));
  field.max = unless_blank(tag.take("Max"));
  field.max_length = tag.take_as<int64_t>("MaxLength");
  field.precision = tag.take_as<double>("Precision").value_or(0);
  field.description = tag.take_word("Desc");
  field.renamed_from = tag.take_word("RenamedFrom");
  tag.refuse_other_attributes();
  tag.refuse_children();

  const auto type = parse_type(type_name);
  if (type) {
    field.type = *type;
    return field;
  }
  if (!type_name.empty()) {
    problems.error(type_place, "{} {}: {}", is_column ? "column" : "property", field.name,
                   type.error());
  }
  // Text admits any value, so this one mistake causes no others.
  return {.name = field.name, .type = Type::String, .place = field.place};
}

RecordSpec read_record(Tag& tag, Problems& problems) {
  RecordSpec record{.name = tag.take_required("Id"),
                    .capacity = tag.take_as<int64_t>("Row").value_or(0),
                    .flags = take_flags(tag),
                    .description = tag.take_word("Desc"),
                    .renamed_from = tag.take_word("RenamedFrom"),
                    .place = tag.place()};
  for (Tag& column : tag.children()) {
    if (column.is("Col")) {
      record.columns.push_back(read_field(column, problems));
    } else {
      column.refuse("<Col>");
    }
  }

  const std::string count_place = tag.place_of("Col");
  const auto count = tag.take_as<int64_t>("Col");
  if (count && *count != std::ssize(record.columns)) {
    problems.error(count_place, "record {}: Col is {}, but it has {} columns", record.name, *count,
                   record.columns.size());
  }
  tag.refuse_other_attributes();
  return record;
}

ClassFile read_class_file(Tag& root, Problems& problems) {
  ClassFile file;
  for (Tag& section : root.children()) {
    if (section.is("Propertys") || section.is("Properties")) {
      read_section(section, "Property",
                   [&](Tag& tag) { file.properties.push_back(read_field(tag, problems)); });
    } else if (section.is("Records")) {
      read_section(section, "Record",
                   [&](Tag& tag) { file.records.push_back(read_record(tag, problems)); });
    } else if (section.is("Components")) {
      read_section(section, "Component",
                   [&](Tag& tag) { file.components.push_back(read_id(tag)); });
    } else if (section.is("Includes")) {
      read_section(section, "Include",
                   [&](Tag& tag) { file.includes.emplace_back(read_id(tag), tag.place()); });
    } else {
      section.refuse("<Properties>, <Records>, <Components> or <Includes>");
    }
  }
  refuse_duplicates(file.properties, problems);
  refuse_duplicates(file.records, problems);
  return file;
}

GameSpec read_game(Tag& tag) {
  GameSpec game{.rules = tag.take_list("Rules"),
                .start_scene = tag.take_word("StartScene"),
                .place = tag.place()};
  if (auto name = tag.take_word("PlayerClass"); !name.empty()) game.player_class = name;
  tag.refuse_other_attributes();
  tag.refuse_children();
  return game;
}

SpawnSpec read_spawn(Tag& tag) {
  const auto coordinate = [&](const char* axis) {
    return static_cast<float>(tag.take_as<double>(axis).value_or(0));
  };
  const std::string place = tag.place_of("ConfigID");
  SpawnSpec spawn{tag.take_word("ID"),
                  tag.take_required("ConfigID"),
                  {coordinate("X"), coordinate("Y"), coordinate("Z")},
                  place};
  tag.take("Weight");  // NoahGameFrame's files have it; every seed spawns regardless.
  tag.refuse_other_attributes();
  tag.refuse_children();
  return spawn;
}

std::vector<Attribute> attributes_of(const FieldSpec& field) {
  Given given;
  given.add("Type", std::string(to_string(field.type)));
  given.add_flags(field.flags);
  given.add_value("Default", field.initial);
  given.add_value("Min", field.min);
  given.add_value("Max", field.max);
  given.add_value("MaxLength", field.max_length);
  if (field.precision != 0) given.add_value("Precision", field.precision);
  given.add("RenamedFrom", field.renamed_from);
  given.add("Desc", field.description);
  return given.all;
}

std::vector<Attribute> attributes_of(const RecordSpec& record) {
  Given given;
  given.add_value("Row", record.capacity);
  given.add_flags(record.flags);
  given.add("RenamedFrom", record.renamed_from);
  given.add("Desc", record.description);
  return given.all;
}

std::vector<Attribute> attributes_of(const GameSpec& game) {
  Given given;
  given.add("Rules", fmt::format("{}", fmt::join(game.rules, ", ")));
  given.add("PlayerClass", game.player_class);
  given.add("StartScene", game.start_scene);
  return given.all;
}

std::vector<Attribute> attributes_of(const SpawnSpec& spawn) {
  Given given;
  given.add("ID", spawn.name);
  given.add("ConfigID", spawn.prototype);
  given.add("X", fmt::format("{}", spawn.position.x));
  given.add("Y", fmt::format("{}", spawn.position.y));
  given.add("Z", fmt::format("{}", spawn.position.z));
  return given.all;
}

}  // namespace throng
