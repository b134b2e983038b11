#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/core/value.hpp"

namespace throng {

/// Who sees a property or a record, and where it is kept. Combine with `|`.
enum class Flags : uint8_t {
  None = 0,
  Public = 1,   ///< Sent to every client that has the object in view, and to its owner.
  Private = 2,  ///< Sent to its owner.
  Save = 4,     ///< Stored in SQL.
  Cache = 8,    ///< Stored in Redis.
  Upload = 16,  ///< The owner's client may write it.
  Ref = 32,     ///< A string that is empty or names an element.
  Force = 64,   ///< A set notifies and is sent even when the value is unchanged.
};

constexpr Flags operator|(Flags a, Flags b) {
  return static_cast<Flags>(std::to_underlying(a) | std::to_underlying(b));
}

/// Whether `flags` has any of `wanted`.
constexpr bool has(Flags flags, Flags wanted) {
  return (std::to_underlying(flags) & std::to_underlying(wanted)) != 0;
}

inline constexpr std::array<std::pair<const char*, Flags>, 7> flag_names{{
    {"Public", Flags::Public},
    {"Private", Flags::Private},
    {"Save", Flags::Save},
    {"Cache", Flags::Cache},
    {"Upload", Flags::Upload},
    {"Ref", Flags::Ref},
    {"Force", Flags::Force},
}};

// The rest is game data as it was written, in files or in code, before any checking. Wherever a
// Value is expected, text will do. `place` says where a thing was written, as "file:line".

/// A property, or a column of a record.
struct FieldSpec {
  std::string name;
  Type type = Type::Int;
  Flags flags = Flags::None;
  std::optional<Value> initial;
  std::optional<Value> min;
  std::optional<Value> max;
  std::optional<int64_t> max_length;  ///< In bytes.
  double precision = 0;               ///< The step on the wire; 0 is lossless.
  std::string description;
  std::string renamed_from;  ///< The name under which stored values may still be.
  std::string place;
};

struct RecordSpec {
  std::string name;
  int64_t capacity = 0;
  Flags flags = Flags::None;
  std::vector<FieldSpec> columns;
  std::string description;
  std::string renamed_from;
  std::string place;
};

/// A later member replaces an earlier or inherited one of the same name and type.
struct ClassSpec {
  std::string name;
  std::string parent;
  std::vector<FieldSpec> properties;
  std::vector<RecordSpec> records;
  std::vector<std::string> components;
  std::string place;
  bool lists_all_members = false;  ///< Then it takes none from its parent.
};

struct ElementSpec {
  std::string place_of(std::string_view property) const {
    return cell_of ? cell_of(property) : place;
  }

  std::string id;
  std::string class_name;
  std::vector<std::pair<std::string, Value>> values;
  std::string place;
  std::function<std::string(std::string_view property)> cell_of;  ///< If it is a row of a sheet.
};

/// One object that a scene starts with.
struct SpawnSpec {
  std::string name;
  std::string prototype;
  Vector3 position;
  std::string place;
};

/// What the game data picks for the game as a whole.
struct GameSpec {
  std::vector<std::string> rules;
  std::string player_class = "Player";
  std::string start_scene;  ///< Empty means the first Scene element.
  std::string place;
};

/// The text of each .lua and .proto file, by its path in the folder `scripts`.
using ScriptFiles = std::map<std::string, std::string>;

/// All of a game's data. A Registry is built from it.
struct Declarations {
  GameSpec game;
  std::vector<ClassSpec> classes;  ///< Parents before their children.
  std::vector<ElementSpec> elements;
  std::map<std::string, std::vector<SpawnSpec>> spawns;  ///< By the id of a Scene element.
  ScriptFiles scripts;

  /// The class called `name`, to extend it in code. Throws if there is none.
  ClassSpec& extend(std::string_view name) {
    for (ClassSpec& spec : classes) {
      if (spec.name == name) return spec;
    }
    throw Error("there is no class {} to extend", name);
  }
};

}  // namespace throng
