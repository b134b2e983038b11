#include "throng/bots/traders.hpp"

#include "demo.pb.h"

namespace throng {
namespace {

// By name, because the generated handles are made by the program that runs these bots.
const Property<int64_t> trades("Player", "Trades");
const Property<int64_t> gold("Player", "Gold");

constexpr double turns_per_second = Seconds(1s) / Walker::step_period;
constexpr double roams_per_second = 0.1;

}  // namespace

Traders::Traders(EventLoop& loop, Swarm& swarm, Options options)
    : swarm_(swarm), options_(options), last_shown_(swarm.bots().size()) {
  swarm.set_walking(false);
  for (Swarm::Bot& bot : swarm.bots()) wire_up(bot);
  loop.every(StepSchedule::slot, {}, [this] {
    turns_.advance(Time::clock::now(), swarm_.bots().size(),
                   [&](size_t index) { take_turn(swarm_.bots()[index]); });
  });
}

Traders::Wealth Traders::wealth_of(const Object& player) {
  if (!player.has(trades)) throw Error("the trade scenario needs the sample game");
  return {player.get(trades), player.get(gold)};
}

void Traders::wire_up(Swarm::Bot& bot) {
  // A bot keeps its character's id, which `arrival` forgets before the copy is emptied.
  const auto own_id = std::make_shared<ObjectId>();
  Mirror& world = bot.client.world();
  world.on_enter = [this, &bot, own_id](Object& object) {
    if (object.id() != bot.client.arrival().character) return;
    if (std::exchange(*own_id, object.id())) check(last_shown_[bot.index], wealth_of(object));
  };
  world.on_leave = [this, &bot, own_id](Object& object) {
    if (object.id() == *own_id) last_shown_[bot.index] = wealth_of(object);
  };

  bot.client.on<demo::Offered>([this, &bot](const demo::Offered& offered, Object* /*source*/) {
    demo::Accept accept;
    accept.set_from(offered.from());
    accept.set_number(offered.number());
    bot.client.call(accept, [this](const Answer<>& answer) { counts_.trades += answer ? 1 : 0; });
  });
}

/// Gifts are of bread alone, so between two trades a bot's gold cannot change.
void Traders::check(const Wealth& shown, const Wealth& found) {
  ++counts_.checks;
  const bool stands =
      found.trades == shown.trades ? found.gold == shown.gold : found.trades > shown.trades;
  counts_.rollbacks += stands ? 0 : 1;
}

void Traders::take_turn(Swarm::Bot& bot) {
  if (!trading_ || !bot.playing || !bot.client.player()) return;
  if (chance(std::min(1.0, options_.offers_per_second / turns_per_second))) offer(bot);
  if (options_.roams && chance(roams_per_second / turns_per_second)) roam(bot);
}

void Traders::offer(Swarm::Bot& bot) {
  std::vector<Object*> others = bot.client.world().objects();
  std::erase_if(others, [&](const Object* other) {
    return other == bot.client.player() || &other->type() != &bot.client.player()->type();
  });
  if (others.empty()) return;

  demo::Offer offer;
  offer.set_partner(to_string(others[random_() % others.size()]->id()));
  const bool buys = chance(0.5);
  (buys ? offer.mutable_give() : offer.mutable_take())
      ->set_gold(1 + static_cast<int64_t>(random_() % 5));
  demo::Goods& loaf = buys ? *offer.mutable_take() : *offer.mutable_give();
  loaf.set_item("Bread");
  loaf.set_count(1);
  bot.client.call(offer);
}

void Traders::roam(Swarm::Bot& bot) {
  if (chance(0.25)) {
    // Straight after an offer, so that a trade may meet a player who is leaving.
    offer(bot);
    return swarm_.log_out(bot);
  }
  if (chance(0.5)) {
    demo::Travel travel;
    travel.set_scene(bot.client.arrival().scene == "Town" ? "Field" : "Town");
    return bot.client.call(travel);
  }

  demo::Gift gift;
  gift.set_to(swarm_.name_of(random_() % swarm_.bots().size()));
  gift.mutable_goods()->set_item("Bread");
  gift.mutable_goods()->set_count(1);
  bot.client.call(gift, [this](const Answer<>& answer) { counts_.gifts += answer ? 1 : 0; });
}

}  // namespace throng
