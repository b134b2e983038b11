#include "throng/data/game_json.hpp"

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"

namespace throng {
namespace {

/// An element's class. No property can have this name.
constexpr const char* class_key = "@class";

Json flags_to_json(Flags flags) {
  Json names = Json::array();
  for (const auto& [name, flag] : flag_names) {
    if (has(flags, flag)) names.push_back(name);
  }
  return names;
}

Json fields_to_json(const Layout& layout) {
  Json all = Json::array();
  for (const Field& field : layout.fields()) {
    Json& json = all.emplace_back();
    json["name"] = field.name;
    json["type"] = to_string(field.type);
    json["flags"] = flags_to_json(field.flags);
    if (field.initial) json["default"] = value_to_json(*field.initial);
    if (field.min) json["min"] = value_to_json(*field.min);
    if (field.max) json["max"] = value_to_json(*field.max);
    if (field.max_length) json["max_length"] = *field.max_length;
    if (field.precision > 0) json["precision"] = field.precision;
    if (!field.description.empty()) json["description"] = field.description;
    if (!field.renamed_from.empty()) json["renamed_from"] = field.renamed_from;
  }
  return all;
}

Json by_name(Json list) {
  std::ranges::sort(list.get_ref<Json::array_t&>(), {},
                    [](const Json& entry) -> const Json& { return entry.at("name"); });
  return list;
}

/// The names of a class's ancestors and then its own, so that parents sort first.
std::vector<std::string> lineage_of(const Class* type) {
  std::vector<std::string> names;
  for (; type; type = type->parent()) names.insert(names.begin(), type->name());
  return names;
}

Json class_to_json(const Class& type) {
  Json records = Json::array();
  for (const RecordType& record : type.records()) {
    records.push_back({{"name", record.name},
                       {"rows", record.capacity},
                       {"flags", flags_to_json(record.flags)},
                       {"columns", fields_to_json(record.columns)},
                       {"description", record.description}});
    if (!record.renamed_from.empty()) records.back()["renamed_from"] = record.renamed_from;
  }
  return {{"name", type.name()},
          {"parent", type.spec().parent},
          {"properties", by_name(fields_to_json(type.properties()))},
          {"records", by_name(std::move(records))},
          {"components", type.spec().components}};
}

const Json& list_at(const Json& json, const char* key) {
  static const Json none = Json::array();
  return json.contains(key) ? json.at(key) : none;
}

std::optional<Value> value_at(const Json& json, const char* key) {
  return json.contains(key) ? std::optional(value_from_json(json.at(key))) : std::nullopt;
}

int64_t int_at(const Json& json, const char* key) {
  const auto number = convert(value_from_json(json.at(key)), Type::Int);
  if (!number) throw Error("{}: {}", key, number.error());
  return std::get<int64_t>(*number);
}

Flags read_flags(const Json& json) {
  Flags flags = Flags::None;
  for (const Json& entry : list_at(json, "flags")) {
    const std::string name(trim(entry.get<std::string>()));
    const auto* found = std::ranges::find_if(
        flag_names, [&](const auto& known) { return equal_ignoring_case(known.first, name); });
    if (found == flag_names.end()) throw Error("the flag {} is unknown", in_quotes(name));
    flags = flags | found->second;
  }
  return flags;
}

std::vector<FieldSpec> read_fields(const Json& list, const std::string& place) {
  std::vector<FieldSpec> fields;
  for (const Json& json : list) {
    check_keys(json, {"name", "type", "flags", "default", "min", "max", "max_length", "precision",
                      "description", "renamed_from"});
    FieldSpec& field = fields.emplace_back();
    field.name = json.at("name");
    field.type = parse_type(json.at("type").get<std::string>()).or_throw();
    field.flags = read_flags(json);
    field.initial = value_at(json, "default");
    field.min = value_at(json, "min");
    field.max = value_at(json, "max");
    if (json.contains("max_length")) field.max_length = int_at(json, "max_length");
    field.precision = json.value("precision", 0.0);
    field.description = json.value("description", "");
    field.renamed_from = json.value("renamed_from", "");
    field.place = place;
  }
  return fields;
}

ClassSpec read_class(const Json& json, const std::string& place) {
  check_keys(json, {"name", "parent", "properties", "records", "components"});
  ClassSpec spec{.place = place};
  spec.name = json.at("name");
  spec.parent = json.value("parent", "");
  spec.properties = read_fields(list_at(json, "properties"), place);
  list_at(json, "components").get_to(spec.components);

  for (const Json& entry : list_at(json, "records")) {
    check_keys(entry, {"name", "rows", "flags", "columns", "description", "renamed_from"});
    RecordSpec& record = spec.records.emplace_back();
    record.name = entry.at("name");
    record.capacity = int_at(entry, "rows");
    record.flags = read_flags(entry);
    record.columns = read_fields(entry.at("columns"), place);
    record.description = entry.value("description", "");
    record.renamed_from = entry.value("renamed_from", "");
    record.place = place;
  }
  return spec;
}

ElementSpec read_element(const std::string& id, const Json& json, const std::string& place) {
  ElementSpec spec{.id = id, .place = place};
  spec.class_name = json.at(class_key);
  for (const auto& [name, value] : json.items()) {
    if (name != class_key) spec.values.emplace_back(name, value_from_json(value));
  }
  return spec;
}

std::vector<SpawnSpec> read_spawns(const Json& list, const std::string& place) {
  std::vector<SpawnSpec> spawns;
  for (const Json& json : list) {
    check_keys(json, {"name", "prototype", "position"});
    SpawnSpec& spawn = spawns.emplace_back();
    spawn.name = json.value("name", "");
    spawn.prototype = json.at("prototype");
    spawn.position =
        std::get<Vector3>(convert(value_from_json(json.at("position")), Type::Vector3).or_throw());
    spawn.place = place;
  }
  return spawns;
}

void read_game(const Json& json, GameSpec& game) {
  check_keys(json, {"rules", "player_class", "start_scene"});
  list_at(json, "rules").get_to(game.rules);
  game.player_class = json.value("player_class", game.player_class);
  game.start_scene = json.value("start_scene", "");
}

}  // namespace

std::string game_to_json(const Registry& registry) {
  Json json{{"classes", Json::array()}, {"elements", Json::object()}, {"spawns", Json::object()}};
  json["game"] = {{"rules", registry.game().rules},
                  {"player_class", registry.game().player_class},
                  {"start_scene", registry.game().start_scene}};
  std::map<std::vector<std::string>, const Class*> classes;
  for (const auto& type : registry.classes()) classes.emplace(lineage_of(type.get()), type.get());
  for (const auto& [lineage, type] : classes) json["classes"].push_back(class_to_json(*type));

  for (const Element* element : registry.elements()) {
    Json& values = json["elements"][element->id()];
    values = slots_to_json(element->type().properties(), element->slots());
    values[class_key] = element->type().name();

    for (const SpawnSpec& spawn : registry.spawns_of(element->id())) {
      json["spawns"][element->id()].push_back({{"name", spawn.name},
                                               {"prototype", spawn.prototype},
                                               {"position", value_to_json(spawn.position)}});
    }
  }
  return json.dump(2);
}

Declarations read_game_json(std::string_view text, const std::string& file, Problems& problems) {
  const auto attempt = [&](const std::string& place, auto read) {
    try {
      read(place);
    } catch (const std::exception& error) {
      problems.error(place, "{}", error.what());
    }
  };

  Declarations all;
  attempt(file, [&](const std::string& /*place*/) {
    const Json json = parse_json(text).or_throw();
    check_keys(json, {"game", "classes", "elements", "spawns"});
    all.game.place = file;
    if (json.contains("game")) read_game(json.at("game"), all.game);

    for (const auto& entry : json.at("classes").items()) {
      attempt(fmt::format("{}: classes[{}]", file, entry.key()),
              [&](const auto& place) { all.classes.push_back(read_class(entry.value(), place)); });
    }
    for (const auto& entry : list_at(json, "elements").items()) {
      attempt(fmt::format("{}: elements.{}", file, entry.key()), [&](const auto& place) {
        all.elements.push_back(read_element(entry.key(), entry.value(), place));
      });
    }
    for (const auto& entry : list_at(json, "spawns").items()) {
      attempt(fmt::format("{}: spawns.{}", file, entry.key()), [&](const auto& place) {
        if (!list_at(json, "elements").contains(entry.key())) throw Error("there is no such scene");
        all.spawns[entry.key()] = read_spawns(entry.value(), place);
      });
    }
  });
  return all;
}

}  // namespace throng
