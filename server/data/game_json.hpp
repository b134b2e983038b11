#pragma once

#include <string>
#include <string_view>

#include "throng/core/registry.hpp"

namespace throng {

/// All of a game's data as one JSON document, which `read_game_json` reads back. It is
/// sorted by name, so it does not depend on the order or the files in which things were declared.
std::string game_to_json(const Registry& registry);

/// `file` is what messages call the text.
Declarations read_game_json(std::string_view text, const std::string& file, Problems& problems);

}  // namespace throng
