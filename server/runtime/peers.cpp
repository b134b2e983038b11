#include "throng/runtime/peers.hpp"

#include "throng/net/frames.hpp"
#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

constexpr uint32_t protocol_version = 3;
constexpr LinkLimits stranger_limits{.frame = 1024, .queue = 4096};
constexpr LinkLimits peer_limits{.frame = size_t{1} << 30, .queue = size_t{1} << 30};
constexpr Duration redial_pause = 100ms;
constexpr Duration report_period = 250ms;
constexpr Duration ping_period = 1s;
constexpr Duration longest_silence = 10s;
constexpr size_t most_shunned = 256;

wire::ClusterMessage game_gone(uint64_t game) {
  wire::ClusterMessage message;
  message.set_game_gone(game);
  return message;
}

}  // namespace

Peers::Peers(Host& host, const Settings& settings, wire::Role role, Handler& handler)
    : host_(host),
      settings_(settings),
      role_(role),
      handler_(handler),
      incarnation_((host.random() >> 1) | 1),
      transport_{Tls::for_cluster(crypto::sign(settings.cluster_secret, "cluster links"))} {
  host.metrics.queue("cluster_link_bytes", [this] {
    size_t bytes = 0;
    for (const auto& [id, link] : links_) bytes += host_.network().backlog(id).bytes;
    return bytes;
  });
  if (role == wire::WORLD) return;
  const Address world = settings.world_address();
  dials_.emplace(world, Dial{log::Waiting("world at " + to_string(world))});
}

uint16_t Peers::listen(const Address& address) {
  return host_.network().listen(address, stranger_limits, *this, transport_).or_throw();
}

void Peers::dial_games(const std::vector<Address>& addresses) {
  for (const Address& address : addresses) {
    if (dials_.contains(address)) continue;
    dials_.emplace(address, Dial{log::Waiting("the game at " + to_string(address))});
  }
  std::erase_if(dials_, [&](const auto& entry) {
    const auto& [address, dial] = entry;
    return dial.link == LinkId{} && address != settings_.world_address() &&
           !std::ranges::contains(addresses, address);
  });
}

void Peers::send(LinkId link, const wire::ClusterMessage& message) {
  outgoing_.clear();
  append_frame(outgoing_, message);
  host_.network().send(link, outgoing_);
  bytes_sent_.add(outgoing_.size());
}

void Peers::send_to_all(wire::Role role, const wire::ClusterMessage& message) {
  for (const auto& [id, link] : links_) {
    if (link.trusted && link.peer.role == role) send(id, message);
  }
}

void Peers::shun(uint64_t game) {
  if (game == incarnation_) return handler_.on_shunned();
  if (std::ranges::contains(shunned_, game)) return;
  shunned_.push_back(game);
  if (shunned_.size() > most_shunned) shunned_.pop_front();

  std::vector<LinkId> its_links;
  for (const auto& [id, link] : links_) {
    if (!link.trusted) continue;
    send(id, game_gone(game));
    if (link.peer.incarnation == game) its_links.push_back(id);
  }
  for (const LinkId id : its_links) drop(id, "it can no longer write to the database");
}

void Peers::report(bool open, const std::function<void(wire::Status&)>& fill) {
  if (!has_world() || (open == reported_open_ && host_.now() < next_report_)) return;
  reported_open_ = open;
  next_report_ = host_.now() + report_period;

  wire::ClusterMessage message;
  wire::Status& status = *message.mutable_status();
  status.set_incarnation(incarnation_);
  status.set_open(open);
  fill(status);
  send_to_world(message);
}

void Peers::tick() {
  const Time now = host_.now();
  for (auto& [address, dial] : dials_) {
    if (dial.link != LinkId{} || now < dial.next_try) continue;
    dial.link = host_.network().connect(address, stranger_limits, *this, transport_);
    links_[dial.link] = {.dialled = address, .last_heard = now};
  }

  if (now < next_ping_) return;
  // After a stall of its own, this process cannot tell who else was silent.
  const bool stalled = now - next_ping_ > 2 * ping_period;
  next_ping_ = now + ping_period;

  wire::ClusterMessage ping;
  ping.set_ping(true);
  std::vector<LinkId> silent;
  for (auto& [id, link] : links_) {
    if (stalled) link.last_heard = now;
    if (now - link.last_heard > longest_silence) silent.push_back(id);
    if (link.trusted) send(id, ping);
  }
  for (const LinkId id : silent) drop(id, "it has been silent for 10 s");
}

void Peers::on_open(LinkId id, const std::string& address) {
  wire::ClusterMessage message;
  wire::Greeting& greeting = *message.mutable_greeting();
  greeting.set_version(protocol_version);
  greeting.set_role(role_);
  greeting.set_incarnation(incarnation_);
  greeting.set_name(settings_.process_name);

  Link& link = links_[id];
  link.peer.link = id;
  link.peer.address = address;
  link.last_heard = host_.now();
  send(id, message);
}

void Peers::on_frame(LinkId id, std::string_view frame) {
  Link& link = links_.at(id);
  if (!parse(received_, frame)) return drop(id, "it sent a frame that is not a cluster message");

  if (link.trusted) {
    link.last_heard = host_.now();
    if (received_.has_game_gone()) return shun(received_.game_gone());
    if (received_.has_stop()) return handler_.on_told_to_stop();
    if (!received_.has_ping()) handler_.on_message(link.peer, received_);
  } else if (const auto taken = take_greeting(link, received_.greeting()); !taken) {
    drop(id, taken.error());
  }
}

Result<> Peers::take_greeting(Link& link, const wire::Greeting& greeting) {
  if (greeting.version() != protocol_version) {
    return failure("it does not speak version {} of the cluster protocol", protocol_version);
  }
  link.peer.role = greeting.role();
  link.peer.incarnation = greeting.incarnation();
  link.peer.name = greeting.name();
  if (std::ranges::contains(shunned_, link.peer.incarnation)) {
    send(link.peer.link, game_gone(link.peer.incarnation));
    return failure("it can no longer write to the database");
  }
  welcome(link);
  return {};
}

void Peers::welcome(Link& link) {
  link.trusted = true;
  host_.network().set_limits(link.peer.link, peer_limits);
  for (const uint64_t game : shunned_) send(link.peer.link, game_gone(game));
  if (link.dialled) dials_.at(*link.dialled).waiting.over();
  if (link.peer.role == wire::WORLD) world_ = link.peer.link;
  log::debug("linked with {}", link.peer.name);
  handler_.on_joined(link.peer);
}

void Peers::on_close(LinkId id, LinkEnd /*end*/, const std::string& detail) {
  drop(id, detail);
}

void Peers::drop(LinkId id, const std::string& why) {
  host_.network().close(id);
  const Link link = std::move(links_.extract(id).mapped());
  if (id == world_) world_ = {};

  if (link.dialled) {
    Dial& dial = dials_.at(*link.dialled);
    dial.link = {};
    dial.next_try = host_.now() + redial_pause;
    dial.waiting.still(why, host_.now());
  } else if (!link.trusted) {
    log::debug("refused a link from {}: {}", link.peer.address, why);
  }

  if (!link.trusted) return;
  log::info("lost the link with {}: {}", link.peer.name, why);
  handler_.on_left(link.peer);
}

}  // namespace throng
