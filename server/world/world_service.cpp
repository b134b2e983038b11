#include "throng/world/world_service.hpp"

#include "throng/store/staff.hpp"

namespace throng {
namespace {

/// Games redial ten times a second, so by then all have said which scenes they run.
constexpr Duration relearning_time = 1s;

/// How long a game has to load a scene that it was given, before the scene is free again.
constexpr Duration loading_time = 10s;

}  // namespace

WorldService::WorldService(Host& host, const Settings& settings, const Stores& stores,
                           std::function<void()> on_shutdown)
    : host_(host),
      peers_(host, settings, wire::WORLD, *this),
      places_from_(host.now() + relearning_time),
      on_shutdown_(std::move(on_shutdown)),
      console_(host, settings, stores,
               {peers_, members_, reloads_, maintenance_, [this] { directory_changed_ = true; },
                [this] { shut_down(); }}) {
  host.metrics.gauge("servers", "Processes that are linked to world.", {},
                     [this] { return members_.size(); });
  host.metrics.gauge("realm_players", "Characters in play on all games.", {},
                     [this] { return players_.size(); });
  peers_.listen({settings.world_bind, static_cast<uint16_t>(settings.world_port)});
}

void WorldService::tick() {
  peers_.tick();
  if (std::exchange(directory_changed_, false)) publish_directory();
  console_.relay().tick();
  reloads_.tick();
  if (!maintenance_ && console_.sql().idle() && host_.now() >= next_read_) read_maintenance();
  if (stops_at_ && host_.now() >= *stops_at_) stop();
}

void WorldService::read_maintenance() {
  next_read_ = host_.now() + 250ms;
  console_.sql().run(staff::maintenance, [this](const Result<std::string>& why) {
    if (why) maintenance_ = *why;
    directory_changed_ |= static_cast<bool>(why);
  });
}

void WorldService::shut_down() {
  on_shutdown_();
  wire::ClusterMessage message;
  message.set_stop(true);
  for (const auto& [link, member] : members_) peers_.send(link, message);

  // Time for the audit log and for the answer.
  stops_at_ = host_.now() + 1s;
}

void WorldService::on_joined(const Peer& peer) {
  members_[peer.link] = {peer};
  directory_changed_ = true;
}

void WorldService::on_left(const Peer& peer) {
  members_.erase(peer.link);
  console_.relay().on_left(peer);
  reloads_.on_left(peer);
  std::erase_if(scenes_, [&](const auto& entry) { return entry.second.game == peer.link; });
  std::erase_if(players_, [&](const auto& entry) { return entry.second == peer.link; });
  directory_changed_ = true;
}

void WorldService::on_message(const Peer& peer, const wire::ClusterMessage& message) {
  using Message = wire::ClusterMessage;
  switch (message.body_case()) {
    case Message::kStatus: return take_status(peer, message.status());
    case Message::kPresence: return take_presence(peer, message.presence());
    case Message::kPlace: return place(peer, message.place().scene());
    case Message::kWhisper: return pass_whisper(peer, message);
    case Message::kGmCatalogue: return console_.relay().take_catalogue(message.gm_catalogue());
    case Message::kGmAnswer: return console_.relay().on_answer(peer, message.gm_answer());
    case Message::kReloadAnswer: return reloads_.on_answer(peer, message.reload_answer());
    case Message::kEvict: return pass_to(message.evict().game(), message);
    case Message::kKept: return pass_to(message.kept().asker(), message);
    case Message::kMailHint:
    case Message::kToRealm:
      for (const auto& [link, member] : members_) {
        if (member.peer.role == wire::GAME && link != peer.link) peers_.send(link, message);
      }
      return;
    default: return;
  }
}

void WorldService::pass_to(uint64_t game, const wire::ClusterMessage& message) {
  for (const auto& [link, member] : members_) {
    if (member.peer.incarnation == game) peers_.send(link, message);
  }
}

void WorldService::take_status(const Peer& peer, const wire::Status& status) {
  wire::Status& known = members_.at(peer.link).status;
  directory_changed_ |= status.open() != known.open() || status.load() != known.load();
  known = status;
  known.clear_scenes();
  if (known.host().empty()) known.set_host(peer.address);
  reloads_.on_status(peer, status);

  // A game that runs a scene holds its claim, so its word beats any placement.
  const Time now = host_.now();
  for (const std::string& scene : status.scenes()) scenes_[scene] = {peer.link, now};
  std::erase_if(scenes_, [&](const auto& entry) {
    return entry.second.game == peer.link &&
           (!status.open() || now - entry.second.confirmed > loading_time);
  });
}

void WorldService::take_presence(const Peer& game, const wire::Presence& presence) {
  for (const std::string& name : presence.arrived()) players_[name] = game.link;
  for (const std::string& name : presence.left()) {
    // The next game's word of an arrival can overtake this one's of the departure.
    const auto found = players_.find(name);
    if (found != players_.end() && found->second == game.link) players_.erase(found);
  }
}

/// Gives no answer when it has none; the game asks again.
void WorldService::place(const Peer& asker, const std::string& scene) {
  if (!scenes_.contains(scene)) {
    const Member* game = ready() ? least_loaded_game() : nullptr;
    if (!game) return;
    scenes_[scene] = {game->peer.link, host_.now()};
    log::info("placed the scene {} on {}", scene, game->peer.name);
  }

  const Member& game = members_.at(scenes_.at(scene).game);
  wire::ClusterMessage answer;
  answer.mutable_placed()->set_scene(scene);
  answer.mutable_placed()->set_game(game.peer.incarnation);
  peers_.send(asker.link, answer);
  if (game.peer.link != asker.link) peers_.send(game.peer.link, answer);
}

const Member* WorldService::least_loaded_game() const {
  const auto weight = [&](const Member& game) {
    const auto runs_here = [&](const auto& entry) { return entry.second.game == game.peer.link; };
    return std::pair(game.status.load(), std::ranges::count_if(scenes_, runs_here));
  };

  const Member* best = nullptr;
  for (const auto& [link, member] : members_) {
    if (member.peer.role != wire::GAME || !member.status.open()) continue;
    if (!best || weight(member) < weight(*best)) best = &member;
  }
  return best;
}

void WorldService::pass_whisper(const Peer& from, const wire::ClusterMessage& message) {
  const auto listener = players_.find(message.whisper().to());
  if (listener != players_.end()) peers_.send(listener->second, message);

  wire::ClusterMessage result;
  result.mutable_whisper_result()->set_number(message.whisper().number());
  result.mutable_whisper_result()->set_online(listener != players_.end());
  peers_.send(from.link, result);
}

void WorldService::publish_directory() {
  wire::ClusterMessage message;
  wire::Directory& directory = *message.mutable_directory();
  if (maintenance_) directory.set_maintenance(*maintenance_);
  for (const auto& [link, member] : members_) {
    if (!member.status.open()) continue;
    *(member.peer.role == wire::GATE ? directory.add_gates() : directory.add_games()) =
        member.status;
  }
  for (const auto& [link, member] : members_) {
    if (member.peer.role != wire::GAME) peers_.send(link, message);
  }
}

}  // namespace throng
