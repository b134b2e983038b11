#pragma once

#include "throng/game/sessions.hpp"
#include "throng/rules/game.hpp"

namespace throng {

/// Makes a client's own writes to Upload members of its character and that one's children. All
/// are checked before any is made, so an upload that is refused here changes nothing.
wire::Reply apply_upload(Game& game, Session& session, const wire::Changes& upload, Time now);

}  // namespace throng
