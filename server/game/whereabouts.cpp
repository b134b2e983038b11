#include "throng/game/whereabouts.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

/// Position and scene go ahead of held messages, as movement does, unless Position is saved.
void send(const Session& session, const wire::ServerMessage& message) {
  if (!session.viewer) return;
  if (position_tier(session.player->type()) == Flags::Save) {
    session.viewer->send(framed(message));
  } else {
    session.viewer->send_unheld(framed(message));
  }
}

void report_scene(Session& session, const Scene& scene, Keeper& keeper) {
  session.scene = &scene;
  session.scene_name = scene.name();
  session.needs_correction = true;
  if (!scene.is_instance()) session.home = scene.name();
  keeper.set_scene(*session.player, session.home, scene.name());

  wire::ServerMessage message;
  wire::Arrival& arrival = *message.mutable_arrival();
  *arrival.mutable_character() = session.character.id();
  arrival.set_scene(scene.name());
  arrival.set_width(scene.shape().width);
  arrival.set_seat_key(session.seat.key());
  send(session, message);
}

}  // namespace

void report_whereabouts(Session& session, Keeper& keeper) {
  const Scene& scene = session.player->node().scene();
  if (&scene != session.scene) report_scene(session, scene, keeper);

  const Vector3 position = session.player->get(builtin::position);
  if (std::exchange(session.needs_correction, false) || position != session.position) {
    session.position = position;
    wire::ServerMessage message;
    to_wire(position, *message.mutable_correction());
    send(session, message);
  }
}

}  // namespace throng
