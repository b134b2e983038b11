#include "throng/game/players.hpp"

#include "throng/game/movement.hpp"
#include "throng/net/messages.hpp"
#include "throng/runtime/names.hpp"

namespace throng {
namespace {

using Stage = Session::Stage;

/// While saves cannot commit, what waits behind them is bounded by this.
constexpr size_t largest_backlog = size_t{16} << 20;

/// A stored position counts only in the scene that wrote it.
std::optional<Vector3> arrival_position(const Keeper::Claimed& claimed, const Scene& scene,
                                        const wire::Journey& journey) {
  if (journey.has_position()) return from_wire(journey.position());
  if (journey.chosen() || claimed.position_scene != scene.name()) return std::nullopt;
  return claimed.root->get(builtin::position);
}

/// Position and scene go ahead of held messages, as movement does, unless Position is saved.
void send_whereabouts(const Session& session, const wire::ServerMessage& message) {
  if (position_tier(session.player->type()) == Flags::Save) {
    session.viewer->send(framed(message));
  } else {
    session.viewer->send_unheld(framed(message));
  }
}

}  // namespace

Players::Players(Peers& peers, Sessions& sessions, Keeper& keeper, Game& game,
                 Replicator& replicator)
    : peers_(peers), sessions_(sessions), keeper_(keeper), game_(game), replicator_(replicator) {
  game.observe(builtin::position, [this](Object& object, Vector3, Vector3, Reason reason) {
    if (object.pinned() && reason != moved_by_client) to_follow_.push_back(object.id());
  });
  game.scenes().on_pinned_moved = [this](const Object& object) {
    to_follow_.push_back(object.id());
  };
  game.every(1s, [this] { drop_backlogged(); });
}

void Players::correct(Session& session) {
  if (!std::exchange(session.needs_correction, true)) to_follow_.push_back(session.player->id());
}

void Players::drop_backlogged() {
  for (const auto& [id, session] : by_id_) {
    if (session->viewer->backlog() <= largest_backlog) continue;
    dismiss(*session, problem(wire::Problem::UNAVAILABLE, "saving has fallen too far behind"));
  }
}

Session* Players::session_of(ObjectId player) const {
  const auto found = by_id_.find(player);
  return found == by_id_.end() ? nullptr : found->second.get();
}

Session* Players::session_named(const std::string& name_key) const {
  const auto found = by_name_.find(name_key);
  return found == by_name_.end() ? nullptr : found->second;
}

void Players::admit(Session& session, const Keeper::Claimed& claimed, Scene& scene,
                    const wire::Journey& journey) {
  Object& player = *claimed.root;
  const std::string& name = journey.character().name();
  const auto parsed = Name::parse(name);
  if (const Field* field = player.type().properties().find(builtin::name)) {
    player.restore(*field, name);
  }

  session.stage = Stage::Playing;
  session.player = &player;
  session.character = journey.character();
  session.name_key = parsed ? parsed->key : name;
  session.home = scene.name();
  session.scene = nullptr;
  session.viewer = &replicator_.add_viewer(player, session.gate, session.id, session.encoding);
  session.viewer->send_unheld(replicator_.schema_frame());
  session.viewer->send(journey.messages());
  by_id_[player.id()] = session.shared_from_this();
  by_name_[session.name_key] = &session;

  wire::ClusterMessage message;
  message.mutable_presence()->add_arrived(session.name_key);
  peers_.send_to_world(message);

  // The scene is stored in the same batch as what on_create does, and marks that as done.
  keeper_.set_scene(player, session.home, scene.name());
  game_.admit(player, scene, arrival_position(claimed, scene, journey), claimed.home.empty());
  if (Node* node = player.find_node()) node->set_name(name);
  follow(session);
  sessions_.reply(session, journey.request());
}

void Players::on_closed(Session& session) {
  leave(session, std::nullopt);
  sessions_.forget(session);
}

void Players::dismiss(Session& session, wire::Problem reason) {
  leave(session, std::nullopt);
  sessions_.dismiss(session, std::move(reason));
}

void Players::transfer(Session& session, const std::string& scene,
                       std::optional<Vector3> position) {
  wire::Journey journey;
  *journey.mutable_character() = session.character;
  journey.set_scene(scene);
  journey.set_chosen(true);
  if (position) to_wire(*position, *journey.mutable_position());
  leave(session, std::move(journey));
}

void Players::leave(Session& session, std::optional<wire::Journey> journey) {
  if (session.stage != Stage::Playing) return;
  session.stage = Stage::Leaving;
  departures_.push_back({session.shared_from_this(), std::move(journey)});
}

void Players::announce_all() {
  wire::ClusterMessage message;
  wire::Presence& presence = *message.mutable_presence();
  for (const auto& [key, session] : by_name_) presence.add_arrived(key);
  peers_.send_to_world(message);
}

void Players::settle() {
  // A rule that runs for one player may move or dismiss another.
  while (!departures_.empty() || !to_follow_.empty()) {
    for (Departure& departure : std::exchange(departures_, {})) release(std::move(departure));
    for (const ObjectId id : std::exchange(to_follow_, {})) {
      if (Session* session = session_of(id)) follow(*session);
    }
  }
}

/// Keeps the client and the store told of whatever the rules did to the player's whereabouts.
void Players::follow(Session& session) {
  if (!session.player->find_node() && session.stage == Stage::Playing) send_home(session);
  const Node* node = session.player->find_node();
  if (!node) return;
  if (&node->scene() != session.scene) tell_scene(session, node->scene());

  const Vector3 position = session.player->get(builtin::position);
  if (std::exchange(session.needs_correction, false) || position != session.position) {
    session.position = position;
    wire::ServerMessage message;
    to_wire(position, *message.mutable_correction());
    send_whereabouts(session, message);
  }
}

/// For a player whose scene was unloaded.
void Players::send_home(Session& session) {
  const bool home_is_gone = session.scene_name == session.home;
  const std::string scene = home_is_gone ? game_.registry().game().start_scene : session.home;
  session.scene = nullptr;
  game_.guard().run("going home", session.player, [&] { game_.travel(*session.player, scene); });
  if (Node* node = session.player->find_node()) {
    node->set_name(session.character.name());
  } else if (session.stage == Stage::Playing) {
    dismiss(session, problem(wire::Problem::UNAVAILABLE, "the scene has ended; log in again"));
  }
}

void Players::tell_scene(Session& session, const Scene& scene) {
  session.scene = &scene;
  session.scene_name = scene.name();
  session.needs_correction = true;
  if (!scene.is_instance()) session.home = scene.name();
  keeper_.set_scene(*session.player, session.home, scene.name());

  wire::ServerMessage message;
  wire::Arrival& arrival = *message.mutable_arrival();
  *arrival.mutable_character() = session.character.id();
  arrival.set_scene(scene.name());
  arrival.set_width(scene.shape().width);
  send_whereabouts(session, message);
}

void Players::release(Departure departure) {
  Session& session = *departure.session;
  Object& player = *session.player;

  // The scene is read after the hooks, which may move the player, and stored with its position.
  const Scene* last_scene = game_.see_off(player);
  if (departure.journey) {
    keeper_.set_scene(player, departure.journey->scene(), "");
  } else if (last_scene) {
    keeper_.set_scene(player, last_scene->is_instance() ? session.home : last_scene->name(),
                      last_scene->name());
  }

  OwnerStream::Unsent unsent = replicator_.remove_viewer(*session.viewer);
  if (departure.journey) {
    departure.journey->set_messages(std::move(unsent.messages));
    sessions_.clear_view(session);
  }
  session.viewer = nullptr;
  session.player = nullptr;
  by_id_.erase(player.id());
  by_name_.erase(session.name_key);

  wire::ClusterMessage message;
  message.mutable_presence()->add_left(session.name_key);
  peers_.send_to_world(message);

  keeper_.release(player, [this, departure, held = std::move(unsent.held)] {
    Session& traveller = *departure.session;
    if (!departure.journey || !traveller.open) return;
    sessions_.send(traveller.gate, traveller.id, held);
    on_journey(traveller, *departure.journey);
  });
}

}  // namespace throng
