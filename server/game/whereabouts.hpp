#pragma once

#include "throng/game/sessions.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// Tells a player's client, and the store, of any change of scene or position that the client did
/// not make itself. The player must be in a scene.
void report_whereabouts(Session& session, Keeper& keeper);

}  // namespace throng
