#include "wander.hpp"

#include "classes.hpp"

namespace demo {

using namespace throng;
using classes::Critter;

void Wander::init() {
  home_ = object().get(Critter::Position);
  rest();
}

void Wander::update(Seconds elapsed) {
  const Vector3 position = object().get(Critter::Position);
  const float left = distance(position, goal_);
  const auto stride = static_cast<float>(object().get(Critter::Speed) * elapsed.count());
  if (left <= stride) return rest();

  object().set(Critter::Position, position + (goal_ - position) * (stride / left));
}

void Wander::rest() {
  std::uniform_real_distribution<float> offset(-8, 8);
  goal_ = home_ + Vector3{offset(game_.random()), 0, offset(game_.random())};

  sleep();
  rest_ = game_.after(1s + (game_.random()() % 3000) * 1ms, [this] { wake(); });
}

}  // namespace demo
