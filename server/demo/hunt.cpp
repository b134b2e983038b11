#include "hunt.hpp"

#include "classes.hpp"
#include "combat.hpp"

namespace demo {

using namespace throng;
using classes::Monster;

namespace {

constexpr float leash = 20;
constexpr Duration glance = 700ms;
constexpr Duration reflex = 250ms;
constexpr Duration time_as_corpse = 1500ms;

}  // namespace

void Hunt::init() {
  Wander::init();
  on_death_ = object().observe(Monster::Health, [this](Object&, int64_t, int64_t health) {
    if (health > 0) return;
    node().stop_walking();
    think_after(time_as_corpse);
  });
}

void Hunt::clear() {
  on_death_.cancel();
  Wander::clear();
}

void Hunt::provoke(Object& attacker) {
  if (prey_ || !is_alive(object())) return;
  prey_ = attacker;
  think_after(reflex);
}

Duration Hunt::think() {
  Object& monster = object();
  if (!is_alive(monster)) return lie_dead();

  if (!prey_ || !can_chase(*prey_)) {
    Object* seen = look_for_prey();
    prey_ = seen ? Handle(*seen) : Handle();
  }
  if (prey_) return chase(*prey_);

  monster.set(Monster::Health, monster.get(Monster::MaxHealth));
  const Duration rest = Wander::think();
  return monster.get(Monster::Sight) > 0 ? std::min(rest, glance) : rest;
}

Duration Hunt::chase(Object& prey) {
  if (!is_in_reach(object(), prey)) {
    node().walk_to(prey.get(Monster::Position));
    return reflex;
  }
  node().stop_walking();
  if (is_ready(game_, object())) strike(game_, object(), prey);
  return reflex;
}

/// First the corpse goes, and then the monster comes back.
Duration Hunt::lie_dead() {
  Object& monster = object();
  const auto respawn = duration_cast<Duration>(Seconds(monster.get(Monster::Respawn)));
  if (node().active()) {
    node().set_active(false);
    if (respawn == 0s) game_.after(0s, monster, &Object::destroy);
    return std::max(respawn, reflex);
  }

  prey_ = {};
  monster.set(Monster::Position, home_);
  monster.set(Monster::Health, monster.get(Monster::MaxHealth));
  node().set_active(true);
  return glance;
}

Object* Hunt::look_for_prey() const {
  const auto sight = static_cast<float>(object().get(Monster::Sight));
  if (sight == 0) return nullptr;

  for (Object* other : scene().near(object().get(Monster::Position), sight)) {
    if (game_.is_player(*other) && can_chase(*other)) return other;
  }
  return nullptr;
}

bool Hunt::can_chase(const Object& player) const {
  return scene().has(player) && is_alive(player) &&
         distance(player.get(Monster::Position), home_) < leash;
}

}  // namespace demo
