#include "throng/game/game_service.hpp"

#include "throng/game/answers.hpp"
#include "throng/game/movement.hpp"
#include "throng/game/uploads.hpp"

namespace throng {
namespace {

using wire::Problem;
using Stage = Session::Stage;

Problem stopping() {
  return problem(Problem::UNAVAILABLE, "the game is stopping");
}

wire::Reply in_transit() {
  return refusal(Problem::UNAVAILABLE, "the character is on its way to a scene; try again");
}

}  // namespace

GameService::GameService(Host& host, const Settings& settings, const Stores& stores,
                         std::shared_ptr<const Registry> registry,
                         const std::function<void(Game&)>& install)
    : host_(host),
      settings_(settings),
      registry_(std::move(registry)),
      peers_(host, settings, wire::GAME, *this),
      game_(*registry_, *this, host.now(), peers_.incarnation(), host.random(),
            [this](const std::string& text) { report_rule_failure(text); }),
      keeper_(host, stores, game_.objects(), static_cast<ownership::GameId>(peers_.incarnation())),
      lobby_(host, settings, stores, game_, sessions_, entrance_) {
  players_.on_journey = [this](Session& session, wire::Journey journey) {
    entrance_.begin(session, std::move(journey));
  };
  install(game_);
  port_ = peers_.listen({settings.game_bind, static_cast<uint16_t>(settings.game_port)});
}

Service::Schedule GameService::schedule() const {
  // Just after one of the gates' polls, so that what it read makes this tick.
  return {.period = Duration(1s) / settings_.tick_rate, .phase = 2ms};
}

void GameService::tick() {
  if (keeper_.revoked() && !retiring_) {
    log::error("another game found this one silent and revoked it; stopping without saving");
    exit_status_ = 1;
    return;
  }

  entrance_.tick();
  game_.update(host_.now());
  players_.settle();
  const bool boundary = keeper_.save();
  replicator_.publish(boundary, [this](LinkId gate, const wire::ClusterMessage& batch) {
    peers_.send(gate, batch);
  });
  game_.end_tick();

  keeper_.tick();
  peers_.tick();
  report_to_world();
  if (stop_deadline_) wind_down();
}

void GameService::report_to_world() {
  has_connected_ |= keeper_.connected();
  peers_.report(is_open(), [&](wire::Status& status) {
    status.set_host(settings_.game_host);
    status.set_port(port_);
    status.set_load(players_.size());
    for (const Scene* scene : game_.scenes().all()) {
      if (!scene->is_instance()) status.add_scenes(scene->name());
    }
  });
}

/// A client can make a faulty rule fail as often as it likes, but not fill the disk that way.
void GameService::report_rule_failure(const std::string& text) {
  if (!failure_reports_.spend(1, {.per_second = 10, .burst = 100}, host_.now())) {
    ++unreported_failures_;
    return;
  }
  if (const uint64_t count = std::exchange(unreported_failures_, 0); count > 0) {
    log::error("{} more failures of rules were not logged", count);
  }
  log::error("{}", text);
}

void GameService::stop() {
  stop_deadline_ = host_.now() + std::chrono::seconds(settings_.stop_seconds);
  for (const auto& session : sessions_.list()) players_.dismiss(*session, stopping());
}

void GameService::wind_down() {
  if (host_.now() >= stop_deadline_ && !retiring_) {
    log::error("stopping with changes unsaved: the database did not take them in {} s",
               settings_.stop_seconds);
    exit_status_ = 1;
  } else if (keeper_.idle() && !std::exchange(retiring_, true)) {
    for (Scene* scene : game_.scenes().all()) game_.scenes().unload(*scene);
    keeper_.retire([this] { exit_status_ = 0; });
  }
}

void GameService::on_joined(const Peer& peer) {
  if (peer.role == wire::WORLD) players_.announce_all();
}

void GameService::on_left(const Peer& peer) {
  if (peer.role == wire::WORLD) return messenger_.on_world_lost();
  for (const auto& session : sessions_.list(peer.link)) players_.on_closed(*session);
}

void GameService::on_message(const Peer& peer, const wire::ClusterMessage& message) {
  using Message = wire::ClusterMessage;
  if (message.has_input()) return take_input(peer.link, message.input());

  switch (message.body_case()) {
    case Message::kOpen: return open_session(peer.link, message.open());
    case Message::kPlaced: return entrance_.on_placed(message.placed());
    case Message::kEvict: return entrance_.evict(from_wire(message.evict().object()));
    case Message::kClosed:
      if (Session* session = sessions_.find(peer.link, message.closed()))
        players_.on_closed(*session);
      return;
    default: return messenger_.on_relay(message);
  }
}

void GameService::open_session(LinkId gate, const wire::Open& open) {
  Session& session = sessions_.open(gate, open);
  if (stop_deadline_) return sessions_.dismiss(session, stopping());
  if (open.has_journey()) return entrance_.begin(session, open.journey());
  sessions_.reply(session, open.request());
}

void GameService::take_input(LinkId gate, const wire::Input& input) {
  ensure(input.sessions_size() == input.frames_size(), "each frame has a session");
  const Time now = host_.now();
  sessions_.prefetch_players(gate, input);

  for (int i = 0; i < input.frames_size(); ++i) {
    Session* session = sessions_.find(gate, input.sessions(i));
    const bool parsed = parse(received_, input.frames(i));
    if (!session) {
      // It was sent on to another game while this frame was on its way.
      sessions_.send(gate, input.sessions(i), reply_frame(received_.request(), in_transit()));
    } else if (!parsed) {
      players_.dismiss(*session, problem(Problem::BAD_MESSAGE, "not a ClientMessage"));
    } else if (session->stage == Stage::Playing) {
      take_from_player(*session, received_, now);
    } else if (session->stage == Stage::Lobby) {
      take_from_lobby(*session, received_);
    } else {
      sessions_.reply(*session, received_.request(), in_transit());
    }
  }
}

void GameService::take_from_player(Session& session, const wire::ClientMessage& message, Time now) {
  using Message = wire::ClientMessage;
  const uint32_t request = message.request();
  switch (message.body_case()) {
    case Message::kMove:
      if (!apply_move(game_, session, message.move(), now)) players_.correct(session);
      if (request != 0) sessions_.reply(session, request);
      return;
    case Message::kUpload:
      return sessions_.reply(session, request, apply_upload(game_, session, message.upload(), now));
    case Message::kCall: {
      const Packet call{message.call().type(), message.call().body()};
      return sessions_.reply(session, request, reply_for(game_.call(*session.player, call)));
    }
    case Message::kSay: return messenger_.say(session, request, message.say(), now);
    default:
      return players_.dismiss(
          session, problem(Problem::BAD_MESSAGE, "a player sends move, upload, call or say"));
  }
}

void GameService::take_from_lobby(Session& session, const wire::ClientMessage& message) {
  const uint32_t request = message.request();
  if (message.has_list_characters()) return lobby_.list_characters(session, request);
  if (message.has_enter()) return lobby_.enter(session, request, from_wire(message.enter()));
  if (message.has_create_character()) {
    return lobby_.create_character(session, request, message.create_character());
  }
  players_.dismiss(session, problem(Problem::BAD_MESSAGE,
                                    "first send list_characters, create_character or enter"));
}

Session& GameService::playing_session(const Object& player) const {
  Session* session = players_.session_of(player.id());
  if (!session) throw Error("{} is not a player on this game", player.describe());
  return *session;
}

void GameService::send(const Object& player, const Packet& event) {
  playing_session(player).viewer->send(event_frame(event));
}

void GameService::send_to_view(const Object& source, const Packet& event) {
  replicator_.send_to_view(source, event_frame(event, source.id()));
}

void GameService::send_to_scene(const Scene& scene, const Packet& event) {
  messenger_.to_scene(scene, event_frame(event));
}

void GameService::send_to_realm(const Packet& event) {
  messenger_.to_realm(event_frame(event));
}

void GameService::transfer(Object& player, const std::string& scene,
                           std::optional<Vector3> position) {
  if (!peers_.has_world()) throw Refusal("{} cannot be reached just now", scene);
  players_.transfer(playing_session(player), scene, position);
}

void GameService::kick(Object& player, const std::string& reason) {
  players_.dismiss(playing_session(player), problem(Problem::REFUSED, reason));
}

}  // namespace throng
