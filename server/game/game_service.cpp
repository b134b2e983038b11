#include "throng/game/game_service.hpp"

#include "throng/game/answers.hpp"
#include "throng/game/gm_builtins.hpp"
#include "throng/game/movement.hpp"
#include "throng/game/uploads.hpp"

namespace throng {
namespace {

using wire::Problem;
using Stage = Session::Stage;

/// About as many as the processor can fetch while it waits for the first.
constexpr size_t prefetched_at_once = 16;

wire::ClusterMessage takes_sessions(bool takes) {
  wire::ClusterMessage message;
  message.set_takes_sessions(takes);
  return message;
}

}  // namespace

GameService::GameService(Host& host, const Settings& settings, const Stores& stores,
                         const LoadRegistry& load, const std::function<void(Game&)>& install)
    : host_(host),
      settings_(settings),
      registry_(load().or_throw()),
      peers_(host, settings, wire::GAME, *this),
      game_(*registry_, outlet_, host.now(), peers_.incarnation(), host.random(),
            [this](const std::string& text) { report_rule_failure(text); }),
      keeper_(host, stores, game_.objects(), static_cast<ownership::GameId>(peers_.incarnation())),
      lobby_(host, settings, stores, game_, sessions_, entrance_),
      warden_(host, stores, sessions_, players_),
      reloader_(host, peers_, game_, *registry_, load) {
  reloader_.on_applied = [this] { gm_desk_.announce(); };
  players_.on_journey = [this](Session& session, wire::Journey journey) {
    entrance_.begin(session, std::move(journey));
  };
  keeper_.lease().on_gone = [this](ownership::GameId other) { peers_.shun(other); };
  connect_mail();
  start_measuring();
  add_member_commands(game_);
  add_place_commands(game_, players_, keeper_);
  install(game_);
  log::info("{} is game {} in the database", settings.process_name, incarnation());
  port_ = peers_.listen({settings.game_bind, static_cast<uint16_t>(settings.game_port)});
}

void GameService::connect_mail() {
  Mailroom& mailroom = keeper_.mailroom();
  mailroom.deliver = [this](const Letter& letter) {
    residents_.touch(letter.recipient);
    return game_.deliver(*keeper_.held(letter.recipient), {letter.type, letter.body});
  };
  mailroom.on_asleep = [this](ObjectId id) { residents_.wake(id); };
  mailroom.on_sent_away = [this](const std::vector<ObjectId>& recipients) {
    wire::ClusterMessage message;
    for (const ObjectId id : recipients)
      to_wire(id, *message.mutable_mail_hint()->add_recipients());
    peers_.send_to_world(message);
  };
}

void GameService::start_measuring() {
  Metrics& metrics = host_.metrics;
  metrics.gauge("players", "Characters in play.", {}, [this] { return players_.size(); });
  metrics.gauge("objects", "Live objects.", {}, [this] { return game_.objects().size(); });
  metrics.gauge("scenes", "Loaded scenes, instances included.", {},
                [this] { return game_.scenes().all().size(); });

  game_.guard().set_stopwatch({[this] { return host_.now(); }, schedule().period,
                               [](const std::string& text) { log::warning("{}", text); }});
}

Service::Schedule GameService::schedule() const {
  // Just after one of the gates' polls, so that what it read makes this tick.
  return {.period = settings_.tick_period(),
          .phase = std::min<Duration>(3ms, settings_.poll_period() / 2)};
}

void GameService::tick() {
  if ((keeper_.revoked() || shunned_) && !retiring_) {
    log::error("another game found this one silent and revoked it; stopping without saving");
    exit_status_ = 1;
    return;
  }

  if (keeper_.unfit()) return retire(1);

  entrance_.tick();
  residents_.tick();
  if (!drain_.emptied_at()) game_.update(host_.now());
  drain_.tick();
  for (Object* root : keeper_.releasing()) game_.scenes().take_out(*root);
  players_.settle();
  shared_scenes_.tick();
  const bool boundary = keeper_.save();
  replicator_.publish(boundary, [this](LinkId gate, const wire::ClusterMessage& batch) {
    peers_.send(gate, batch);
  });
  game_.end_tick();
  updates_.add(replicator_.take_update_count());

  keeper_.tick();
  if (has_connected_) warden_.tick();
  peers_.tick();
  report_status();
  if (const auto emptied_at = drain_.emptied_at()) wind_down(*emptied_at);
}

void GameService::report_status() {
  has_connected_ |= keeper_.open();
  if (std::exchange(was_open_, is_open()) != is_open()) {
    peers_.send_to_all(wire::GATE, takes_sessions(is_open()));
  }
  peers_.report(is_open(), [&](wire::Status& status) {
    status.set_host(settings_.advertised_game_host());
    status.set_port(port_);
    status.set_load(players_.size());
    status.set_tick_us(host_.tick_time / 1us);
    reloader_.describe(status);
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
  drain_.begin(std::chrono::seconds(settings_.drain_seconds));
  report_status();
}

void GameService::wind_down(Time emptied_at) {
  if (retiring_) return;
  const bool is_late = host_.now() - emptied_at >= std::chrono::seconds(settings_.stop_seconds);
  if (keeper_.idle() && (is_late || (sessions_.empty() && residents_.empty()))) {
    retire(0);
  } else if (is_late) {
    log::error("stopping with changes unsaved: the database did not take them in {} s",
               settings_.stop_seconds);
    exit_status_ = 1;
  }
}

void GameService::retire(int status) {
  if (std::exchange(retiring_, true)) return;
  keeper_.lease().retire([this, status] { exit_status_ = status; });
}

void GameService::on_joined(const Peer& peer) {
  if (peer.role == wire::WORLD) {
    players_.announce_all();
    gm_desk_.announce();
  }
  if (peer.role == wire::GATE) peers_.send(peer.link, takes_sessions(was_open_));
}

void GameService::on_left(const Peer& peer) {
  if (peer.role == wire::WORLD) return messenger_.on_world_lost();
  for (const auto& session : sessions_.list(peer.link)) players_.on_closed(*session);
  sessions_.on_gate_lost(peer.link);
}

void GameService::on_message(const Peer& peer, const wire::ClusterMessage& message) {
  using Message = wire::ClusterMessage;
  if (message.has_input()) return take_input(peer.link, message.input());

  switch (message.body_case()) {
    case Message::kOpen: return open_session(peer.link, message.open());
    case Message::kPlaced:
      shared_scenes_.on_placed(message.placed());
      return entrance_.on_placed(message.placed());
    case Message::kRedirected: return sessions_.on_redirected(peer.link, message);
    case Message::kViewLimit: return limit_view(peer.link, message.view_limit());
    case Message::kGmOrder: return gm_desk_.take(message.gm_order());
    case Message::kReload: return reloader_.take(message.reload());
    case Message::kEvict: return residents_.on_evict(message.evict());
    case Message::kKept: return residents_.on_kept(from_wire(message.kept().object()));
    case Message::kMailHint:
      for (const auto& id : message.mail_hint().recipients())
        keeper_.mailroom().check(from_wire(id));
      return;
    case Message::kClosed:
      if (Session* session = sessions_.find(peer.link, message.closed())) {
        players_.on_closed(*session);
      }
      return;
    default: return messenger_.on_relay(message);
  }
}

void GameService::open_session(LinkId gate, const wire::Open& open) {
  Session& session = sessions_.open(gate, open);
  if (!warden_.let_in(session)) return;
  if (open.has_journey()) return entrance_.begin(session, open.journey());
  sessions_.reply(session, open.request());
}

void GameService::limit_view(LinkId gate, const wire::ViewLimit& limit) {
  const Session* session = sessions_.find(gate, limit.session());
  if (!session || !session->viewer) return;
  session->viewer->limit_view(limit.has_objects() ? std::optional(limit.objects()) : std::nullopt);
}

void GameService::take_input(LinkId gate, const wire::Input& input) {
  const Time now = host_.now();
  std::string_view frames = input.frames();
  std::span<const uint64_t> ids(input.sessions().data(), input.sessions_size());
  while (!ids.empty()) {
    const auto some = ids.first(std::min<size_t>(ids.size(), prefetched_at_once));
    ids = ids.subspan(some.size());
    sessions_.prefetch_players(gate, some);

    for (const uint64_t id : some) {
      std::string_view frame;
      ensure(take_frame(frames, frames.size(), frame) == Framing::Whole, "a session has a frame");
      take_from_client(gate, id, frame, now);
    }
  }
}

void GameService::take_from_client(LinkId gate, uint64_t id, std::string_view frame, Time now) {
  Session* session = sessions_.find(gate, id);
  const bool parsed = parse(received_, frame);
  if (!session) {
    // It was sent on to another game while this frame was on its way.
    sessions_.send(gate, id, reply_frame(received_.request(), in_transit()));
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

void GameService::take_from_player(Session& session, const wire::ClientMessage& message, Time now) {
  using Message = wire::ClientMessage;
  const uint32_t request = message.request();

  // Its scene has been unloaded, and it goes home at the end of this tick.
  if (!session.player->find_node() && !message.has_leave()) {
    return sessions_.reply(session, request, in_transit());
  }
  switch (message.body_case()) {
    case Message::kMove:
      if (!apply_move(game_, session, message.move(), now)) {
        host_.metrics.count_refusal("BAD_MOVE");
        players_.correct(session);
      }
      if (request != 0) sessions_.reply(session, request);
      return;
    case Message::kUpload:
      return sessions_.reply(session, request, apply_upload(game_, session, message.upload(), now));
    case Message::kCall: {
      const Packet call{message.call().type(), message.call().body()};
      return sessions_.reply(session, request,
                             reply_for(session, game_.call(*session.player, call)));
    }
    case Message::kSay:
      if (const auto gag = warden_.gag(session)) {
        return sessions_.reply(session, request, refusal(gag->code(), gag->text()));
      }
      return messenger_.say(session, request, message.say(), now);
    case Message::kLeave: return players_.dismiss(session, problem(Problem::LEFT, "logged out"));
    default:
      return players_.dismiss(session, problem(Problem::BAD_MESSAGE,
                                               "a player sends move, upload, call, say or leave"));
  }
}

void GameService::take_from_lobby(Session& session, const wire::ClientMessage& message) {
  const uint32_t request = message.request();
  if (session.by_pass && !message.has_resume()) {
    return players_.dismiss(session,
                            problem(Problem::REFUSED, "a pass only resumes; log in again"));
  }
  if (message.has_list_characters()) return lobby_.list_characters(session, request);
  if (message.has_enter()) return lobby_.enter(session, request, from_wire(message.enter()), {});
  if (message.has_resume()) {
    const wire::Resume& resume = message.resume();
    return lobby_.enter(session, request, from_wire(resume.character()), resume.seat());
  }
  if (message.has_create_character()) {
    return lobby_.create_character(session, request, message.create_character());
  }
  players_.dismiss(session,
                   problem(Problem::BAD_MESSAGE,
                           "first send list_characters, create_character, enter or resume"));
}

}  // namespace throng
