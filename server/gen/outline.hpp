#pragma once

#include <string>
#include <vector>

#include "throng/core/registry.hpp"

namespace throng::gen {

/// Client leaves out each member that is neither Public nor Private, and classes with no others.
enum class Audience : uint8_t { Server, Client };

inline constexpr std::string_view notice =
    "// Made by `throng gen` from the game data. Change the data, not this file.\n";

/// A class, a property, a record or a column.
struct Item {
  std::string name;
  std::string identifier;   ///< The name, with underscores after it if the language needs them.
  std::string description;  ///< On one line, with nothing invisible in it.
  Type type = Type::Int;
  std::vector<Item> fields;  ///< A class's properties, or a record's columns.
  std::vector<Item> records;
  std::string columns_type;  ///< For a record: an identifier for the type that holds its columns.
};

/// What a language cannot use as identifiers, with spaces between.
struct Reserved {
  std::string_view everywhere;
  std::string_view for_classes;

  /// Whether a member cannot have the name of what it is a member of.
  bool enclosing_names = true;
};

std::vector<Item> outline(const Registry& registry, Audience audience, const Reserved& reserved);

/// `text` with each of the `letters` as a reference such as &#60;, for comments that hold markup.
/// With `only_ascii`, every letter beyond ASCII is one too.
std::string with_references(std::string_view text, std::string_view letters,
                            bool only_ascii = false);

}  // namespace throng::gen
