#pragma once

#include "throng/rules/game.hpp"

namespace demo {

/// Trades between players who see each other, and gifts by mail to anybody.
void install_trade(throng::Game& game);

}  // namespace demo
