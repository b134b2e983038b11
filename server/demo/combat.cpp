#include "combat.hpp"

#include "classes.hpp"
#include "demo.pb.h"
#include "hunt.hpp"

namespace demo {

using namespace throng;

namespace {

/// Handles bind by name, so these serve for players too.
using Fighter = classes::Monster;

constexpr float weapon_reach = 3;

double seconds_on_clock(const Game& game) {
  return Seconds(game.now().time_since_epoch()).count();
}

/// `source` may be a pet, whose owner then gets the blame and the credit.
void hurt(Game& game, Object& source, Object& victim) {
  if (!is_alive(victim)) return;
  const int64_t force = source.get(Fighter::Attack) + static_cast<int64_t>(game.random()() % 3) - 1;
  const int64_t damage =
      std::clamp<int64_t>(force - victim.get(Fighter::Defence), 1, victim.get(Fighter::Health));
  victim.add(Fighter::Health, -damage, "combat");

  Struck event;
  event.set_by(to_string(source.id()));
  event.set_damage(damage);
  game.send_to_view(victim, event);

  if (Hunt* hunt = victim.node().find<Hunt>()) hunt->provoke(source.root());
  if (!is_alive(victim) && victim.has(Fighter::Killer)) {
    victim.set(Fighter::Killer, source.root().id());
  }
}

void attack(Game& game, Object& player, const Attack& request) {
  Object* monster = game.find(request.target());
  if (!is_alive(player)) throw Refusal("You are dead.");
  if (!monster || !monster->is_a("Monster") || !is_alive(*monster)) {
    throw Refusal("There is nothing to attack there.");
  }
  if (!is_in_reach(player, *monster)) throw Refusal("It is out of reach.");
  if (!is_ready(game, player)) throw Refusal("You are not ready yet.");
  strike(game, player, *monster);
}

}  // namespace

bool is_alive(const Object& fighter) {
  return fighter.get(Fighter::Health) > 0;
}

bool is_in_reach(const Object& attacker, const Object& victim) {
  const Scene& scene = attacker.node().scene();
  const Vector3 from = attacker.get(Fighter::Position);
  const Vector3 to = victim.get(Fighter::Position);
  return scene.has(victim) && distance(from, to) <= weapon_reach && scene.is_clear(from, to);
}

bool is_ready(const Game& game, const Object& attacker) {
  return seconds_on_clock(game) >= attacker.get(Fighter::ReadyAt);
}

void strike(Game& game, Object& attacker, Object& victim) {
  attacker.set(Fighter::ReadyAt, seconds_on_clock(game) + attacker.get(Fighter::Cooldown));
  hurt(game, attacker, victim);
  attacker.set(Fighter::Foe, victim.id());
}

void install_combat(Game& game) {
  game.handle<Attack>(std::bind_front(attack, std::ref(game)));
  game.expose("hurt", [&game](Object& source, Object& victim) { hurt(game, source, victim); });
}

}  // namespace demo
