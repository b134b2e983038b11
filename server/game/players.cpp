#include "throng/game/players.hpp"

#include "throng/game/movement.hpp"
#include "throng/game/whereabouts.hpp"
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

wire::Journey journey_of(const Session& session, const std::string& scene) {
  wire::Journey journey;
  *journey.mutable_character() = session.character;
  *journey.mutable_seat() = session.seat;
  journey.set_scene(scene);
  return journey;
}

wire::Problem replaced() {
  return problem(wire::Problem::REPLACED, "the character was entered from another connection");
}

}  // namespace

Players::Players(Peers& peers, Sessions& sessions, Keeper& keeper, Game& game,
                 Replicator& replicator, Duration time_to_resume)
    : peers_(peers),
      sessions_(sessions),
      keeper_(keeper),
      game_(game),
      replicator_(replicator),
      time_to_resume_(time_to_resume) {
  game.observe(builtin::position, [this](Object& object, Vector3, Vector3, Reason reason) {
    if (object.pinned() && reason != moved_by_client) to_follow_.push_back(object.id());
  });
  game.scenes().on_pinned_moved = [this](const Object& object) {
    to_follow_.push_back(object.id());
  };
  game.every(1s, [this] { drop_overdue(); });
}

void Players::correct(Session& session) {
  if (!std::exchange(session.needs_correction, true)) to_follow_.push_back(session.player->id());
}

void Players::drop_overdue() {
  for (const auto& [id, session] : by_id_) {
    if (!session->viewer) {
      if (game_.now() >= session->resume_by) leave(*session, std::nullopt);
    } else if (session->viewer->backlog() > largest_backlog) {
      dismiss(*session, problem(wire::Problem::UNAVAILABLE, "saving has fallen too far behind"));
    }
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

void Players::seat(Session& session, Object& player, const wire::Journey& journey) {
  const auto name = Name::parse(journey.character().name());
  session.stage = Stage::Playing;
  session.player = &player;
  session.character = journey.character();
  session.seat = journey.seat();
  session.name_key = name ? name->key : journey.character().name();
  session.scene = nullptr;
  session.viewer = &replicator_.add_viewer(player, session.gate, session.id, session.encoding);
  session.viewer->send_unheld(replicator_.schema_frame());
  session.viewer->send(journey.messages());
  by_id_[player.id()] = session.shared_from_this();
  by_name_[session.name_key] = &session;
}

OwnerStream::Unsent Players::unplug(Session& session) {
  if (!session.viewer) return {};
  return replicator_.remove_viewer(*std::exchange(session.viewer, nullptr));
}

void Players::admit(Session& session, const Keeper::Claimed& claimed, Scene& scene,
                    const wire::Journey& journey) {
  Object& player = *claimed.root;
  seat(session, player, journey);
  session.home = journey.scene();
  keeper_.mailroom().open(player.id());

  wire::ClusterMessage message;
  message.mutable_presence()->add_arrived(session.name_key);
  peers_.send_to_world(message);

  // The scene is stored in the same batch as what on_create does, and marks that as done.
  keeper_.set_scene(player, session.home, scene.name());
  game_.admit(player, scene, arrival_position(claimed, scene, journey), claimed.home.empty());
  if (Node* node = player.find_node()) node->set_name(session.character.name());
  follow(session);
  sessions_.reply(session, journey.request());
}

void Players::take_over(Session& session, Session& holder, const wire::Journey& journey) {
  const wire::Seat& claim = journey.seat();
  const bool is_later = claim.key() == holder.seat.key() && claim.turn() > holder.seat.turn();
  if (!journey.fresh() && !is_later) return sessions_.dismiss(session, replaced());

  const auto loser = holder.shared_from_this();
  unplug(holder);
  holder.stage = Stage::Leaving;
  sessions_.dismiss(holder, replaced());

  // Reconnecting must not refill an allowance.
  std::tie(session.walking, session.uploading, session.chatting, session.home, session.scene_name) =
      std::tie(holder.walking, holder.uploading, holder.chatting, holder.home, holder.scene_name);
  seat(session, *std::exchange(holder.player, nullptr), journey);
  follow(session);
  sessions_.reply(session, journey.request());
}

void Players::on_closed(Session& session) {
  if (session.stage == Stage::Playing) {
    unplug(session);
    session.resume_by = game_.now() + time_to_resume_;
    if (time_to_resume_ == Duration::zero()) leave(session, std::nullopt);
  }
  sessions_.forget(session);
}

void Players::dismiss(Session& session, wire::Problem reason) {
  leave(session, std::nullopt);
  sessions_.dismiss(session, std::move(reason));
}

void Players::transfer(Session& session, const Destination& destination) {
  const auto& [scene, position, is_instance] = destination;
  wire::Journey journey = journey_of(session, is_instance ? session.home : scene);
  journey.set_chosen(true);
  if (is_instance) journey.set_instance(scene);
  if (position) to_wire(*position, *journey.mutable_position());
  leave(session, std::move(journey));
}

void Players::hand_over(Session& session) {
  leave(session, journey_of(session, session.home));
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

void Players::follow(Session& session) {
  if (!session.player->find_node() && session.stage == Stage::Playing) send_home(session);
  if (session.player->find_node()) report_whereabouts(session, keeper_);
}

/// For a player whose scene was unloaded.
void Players::send_home(Session& session) {
  const bool home_is_gone = session.scene_name == session.home;
  const std::string scene = home_is_gone ? game_.registry().game().start_scene : session.home;
  session.scene = nullptr;
  if (Scene* here = game_.scenes().find(scene)) {
    game_.guard().run("going home", session.player, [&] { game_.travel(*session.player, *here); });
  }

  Node* node = session.player->find_node();
  if (!node) return transfer(session, {scene});
  node->set_name(session.character.name());
}

void Players::note_last_scene(Departure& departure, const Scene* scene) {
  const Object& player = *departure.session->player;
  std::optional<wire::Journey>& journey = departure.journey;
  if (journey && journey->chosen()) return keeper_.set_scene(player, journey->scene(), "");
  if (!scene) return;

  const std::string& home = scene->is_instance() ? departure.session->home : scene->name();
  keeper_.set_scene(player, home, scene->name());
  if (!journey) return;
  journey->set_scene(home);
  if (!scene->is_instance()) to_wire(player.get(builtin::position), *journey->mutable_position());
}

void Players::release(Departure departure) {
  Session& session = *departure.session;
  Object& player = *session.player;

  // The scene is read after the hooks, which may move the player, and stored with its position.
  note_last_scene(departure, game_.see_off(player));

  OwnerStream::Unsent unsent = unplug(session);
  if (departure.journey) {
    departure.journey->set_messages(std::move(unsent.messages));
    sessions_.clear_view(session);
  }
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
