#pragma once

#include "throng/game/game.hpp"
#include "throng/game/sessions.hpp"

namespace throng {

/// Moves the session's player where its client says, if that is inside the scene and within reach
/// at the player's Speed. Otherwise the player stays, and the client is corrected.
void apply_move(Game& game, Session& session, const wire::Move& move, Time now);

}  // namespace throng
