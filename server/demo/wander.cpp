#include "wander.hpp"

#include "classes.hpp"

namespace demo {

using namespace throng;

void Wander::init() {
  home_ = object().get(classes::Thing::Position);
  think_after((game_.random()() % 4000) * 1ms);
}

void Wander::think_after(Duration delay) {
  game_.cancel(next_thought_);
  next_thought_ = game_.after(delay, [this] { think_after(think()); });
}

Duration Wander::think() {
  if (game_.now() >= rests_until_) {
    std::uniform_real_distribution<float> offset(-5, 5);
    node().walk_to(home_ + Vector3{offset(game_.random()), 0, offset(game_.random())}, 0.5F);
    rests_until_ = game_.now() + 5s + (game_.random()() % 10'000) * 1ms;
  }
  return rests_until_ - game_.now();
}

}  // namespace demo
