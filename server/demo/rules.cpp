#include "throng/game/rules.hpp"

#include "bag.hpp"
#include "classes.hpp"
#include "demo.pb.h"
#include "trade.hpp"
#include "wander.hpp"

namespace demo {
namespace {

using namespace throng;
using classes::Herb;
using classes::Player;

constexpr float reach = 5;
constexpr int64_t experience_per_level = 100;
constexpr int64_t gold_per_level = 50;
constexpr int64_t starting_bread = 5;

Gathered gather(Game& game, Object& player) {
  for (Object* herb : player.node().scene().near(player.get(Player::Position), reach)) {
    if (!herb->is_a("Herb")) continue;

    Gathered reply;
    reply.set_item(herb->get(Herb::Yield));
    reply.set_count(put_in_bag(player, reply.item(), 1));
    player.add(Player::Experience, herb->get(Herb::Experience));

    herb->node().set_active(false);
    game.after(30s, *herb, [](Object& regrown) { regrown.node().set_active(true); });
    return reply;
  }
  throw Refusal("There is no herb within reach.");
}

void install_levels(Game& game) {
  game.observe(Player::Experience, [](Object& player, int64_t /*before*/, int64_t now) {
    player.set(Player::Level, 1 + (now / experience_per_level));
  });

  game.observe(Player::Level, [&game](Object& player, int64_t before, int64_t now) {
    for (int64_t level = before + 1; level <= now; ++level) {
      player.add(Player::Gold, gold_per_level, "level reward");

      LevelUp event;
      event.set_level(level);
      game.send_to_view(player, event);
    }
  });
}

void install(Game& game) {
  game.scenes().define_component<Wander>("Wander", std::ref(game));
  install_levels(game);
  install_trade(game);

  game.on_create([](Object& player) { put_in_bag(player, "Bread", starting_bread); });

  game.handle<Gather>([&game](Object& player, const Gather&) { return gather(game, player); });
  game.handle<Travel>([&game](Object& player, const Travel& request) {
    if (!game.scenes().can_load(request.scene())) throw Refusal("There is no such place.");
    game.travel(player, request.scene());
  });
}

const RuleSet rules("demo", install);

}  // namespace
}  // namespace demo
