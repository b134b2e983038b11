#pragma once

#include "throng/rules/game.hpp"

/// Rules in Lua: the files in the game data's `scripts` folder.
namespace throng::script {

/// Loads the game's scripts, and has each reload replace them. Call it after the C++ rules are
/// installed. Throws an Error that names the file and the line.
void install(Game& game);

/// Loads them without a game, to find what would stop one from starting.
void check(const Registry& registry, Problems& problems);

}  // namespace throng::script
