#include "throng/game/movement.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

constexpr double default_speed = 7;

/// Allows for a client's clock running fast, and for rounding.
constexpr double tolerance = 1.05;

/// Moves that a network stall delays arrive together. This is also the longest possible jump.
constexpr double saved_up_seconds = 1.5;

bool is_allowed(Session& session, Vector3 target, Time now) {
  const Object& player = *session.player;
  const Node* node = player.find_node();
  if (!node || !player.type().properties().at(builtin::position).admits(target)) return false;

  // A rule has moved the player, and this client has not been told yet.
  const Vector3 position = player.get(builtin::position);
  if (position != session.position || !node->scene().shape().contains(target)) return false;

  const double speed =
      tolerance *
      std::max(0.0, player.has(builtin::speed) ? player.get(builtin::speed) : default_speed);
  return session.walking.spend(distance(position, target), {speed, speed * saved_up_seconds},
                               now) &&
         node->scene().is_clear(position, target);
}

/// A rule or a GM may have put it inside a wall, or in the air.
void free_if_stuck(Object& player) {
  const Vector3 position = player.get(builtin::position);
  const Vector3 ground = player.node().scene().foothold(position);
  if (ground != position) player.set(builtin::position, ground, "travel");
}

}  // namespace

bool apply_move(Game& game, Session& session, const wire::Move& move, Time now) {
  const Vector3 target{move.x(), move.y(), move.z()};
  Object& player = *session.player;
  if (!is_allowed(session, target, now)) {
    game.guard().run("a move", &player, [&] { free_if_stuck(player); });
    return false;
  }

  session.position = target;
  game.guard().run("a move", &player, [&] {
    player.set(builtin::position, target, moved_by_client);
    if (!move.has_rotation()) return;

    const Field* field = player.type().properties().find(builtin::rotation);
    const Vector3 rotation = from_wire(move.rotation());
    if (field && field->admits(rotation)) player.set(builtin::rotation, rotation, moved_by_client);
  });
  return true;
}

}  // namespace throng
