#pragma once

#include "throng/game/players.hpp"
#include "throng/rules/gm_commands.hpp"

namespace throng {

/// Those that read and write an object's members: get, set, grant, restore and their kin.
void add_member_commands(Game& game);

/// Those about who is where: players, scenes, teleport, spawn, kick and their kin.
void add_place_commands(Game& game, Players& players, Keeper& keeper);

}  // namespace throng
