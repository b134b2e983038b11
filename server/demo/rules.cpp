// The half of the sample game that runs most often. The rest is in config/scripts.

#include "throng/game/rules.hpp"

#include "bag.hpp"
#include "combat.hpp"
#include "hunt.hpp"
#include "trade.hpp"

namespace demo {
namespace {

void install(throng::Game& game) {
  game.scenes().define_component<Wander>("Wander", std::ref(game));
  game.scenes().define_component<Hunt>("Hunt", std::ref(game));
  install_combat(game);
  install_trade(game);

  game.expose("put_in_bag", put_in_bag);
  game.expose("take_from_bag", take_from_bag);
}

const throng::RuleSet rules("demo", install);

}  // namespace
}  // namespace demo
