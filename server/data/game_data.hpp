#pragma once

#include <filesystem>

#include "throng/core/declarations.hpp"
#include "throng/core/problems.hpp"

namespace throng {

/// Reads the game data at `path`: a folder that holds LogicClass.xml, Struct/LogicClass.xml or
/// game.json, or a JSON file itself. Registry::build then checks what it means.
Declarations read_game_data(const std::filesystem::path& path, Problems& problems);

}  // namespace throng
