#include "throng/game/rules.hpp"

#include "classes.hpp"

using namespace throng;
using classes::Player;

const RuleSet rules("mine", [](Game& game) {
  game.on_enter([](Object& player) { player.add(Player::Visits, 1); });
});
