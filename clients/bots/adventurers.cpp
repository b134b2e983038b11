#include "throng/bots/adventurers.hpp"

#include "throng/bots/adventurer.hpp"

namespace throng {

Adventurers::Adventurers(EventLoop& loop, Swarm& swarm) {
  swarm.set_walking(false);
  all_.reserve(swarm.bots().size());
  for (Swarm::Bot& bot : swarm.bots()) all_.push_back(std::make_unique<Adventurer>(bot, deeds_));
  loop.every(StepSchedule::slot, {}, [this] {
    turns_.advance(Time::clock::now(), all_.size(),
                   [&](size_t index) { all_[index]->take_turn(); });
  });
}

Adventurers::~Adventurers() = default;

Scenario::Tally Adventurers::tally() const {
  return {{"blows", deeds_.blows},       {"loots", deeds_.loots},
          {"levels", deeds_.levels},     {"purchases", deeds_.purchases},
          {"sales", deeds_.sales},       {"uses", deeds_.uses},
          {"trades", deeds_.trades},     {"lines", deeds_.lines},
          {"dungeons", deeds_.dungeons}, {"failed_rules", deeds_.failed_rules}};
}

}  // namespace throng
