#pragma once

#include "throng/game/game.hpp"

namespace demo {

/// Trades between players who see each other, and gifts by mail to anybody.
void install_trade(throng::Game& game);

}  // namespace demo
