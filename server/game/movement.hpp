#pragma once

#include "throng/game/sessions.hpp"
#include "throng/rules/game.hpp"

namespace throng {

/// The Reason that observers of Position get for a client's own move.
inline constexpr Reason moved_by_client = "move";

/// Moves the session's player where its client says, if that is inside the scene and within reach
/// at the player's Speed. Otherwise the player stays, and this returns false.
[[nodiscard]] bool apply_move(Game& game, Session& session, const wire::Move& move, Time now);

}  // namespace throng
