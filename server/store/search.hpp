#pragma once

#include <optional>

#include "throng/store/sql.hpp"

/// Finding stored objects by what an operator types.
namespace throng::search {

struct Found {
  ObjectId id;
  ObjectId root;
  std::string name;     ///< Of its root.
  std::string account;  ///< Empty unless it is a character.
  std::string scene;
  int64_t owner = 0;  ///< The live game that has claimed its root, if any.
};

/// By a character's name, an id, "CLASS:NAME" for a named object, or "Scene:NAME".
std::optional<Found> object(Sql& sql, const std::string& text);

/// Characters whose names start with `text`, in any case, and those of an account of that name.
std::vector<Found> characters(Sql& sql, const std::string& text, int64_t most);

}  // namespace throng::search
