#include "throng/gate/gate_service.hpp"

#include <utility>

#include "throng/core/prefetch.hpp"
#include "throng/net/messages.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr LinkLimits stranger_limits{.frame = 1024, .queue = 1024};
constexpr size_t largest_frame = size_t{64} << 10;
constexpr Duration hello_time = 10s;
constexpr Duration pass_period = 1min;

/// How much output gathers before it is written, which is little enough to stay in the cache.
constexpr size_t write_bytes = size_t{128} << 10;
constexpr size_t write_clients = 256;

void prefetch_view(const GateClient& client) {
  const auto& blocks = client.view.members.blocks();
  prefetch(blocks.data(), std::min<size_t>(blocks.size(), 48) * sizeof(AliasSet::Block));
  prefetch(client.delivery);
}

}  // namespace

GateService::GateService(Host& host, const Settings& settings)
    : host_(host),
      sockets_(host.paced_network()),
      advertised_(settings.gate_address().or_throw()),
      poll_period_(settings.poll_period()),
      message_rate_{.per_second = static_cast<double>(settings.messages_per_second),
                    .burst = 3.0 * static_cast<double>(settings.messages_per_second)},
      client_limits_{.frame = largest_frame,
                     .queue = static_cast<size_t>(settings.send_queue_kib) << 10},
      longest_idle_(std::chrono::seconds(settings.idle_seconds)),
      peers_(host, settings, wire::GATE, *this),
      doorway_(host, settings, sockets_,
               {settings.gate_bind, static_cast<uint16_t>(settings.gate_port)}, stranger_limits,
               *this),
      secret_(settings.cluster_secret),
      booth_(secret_, peers_.incarnation()),
      router_(host, peers_, sockets_, [this](LinkId link, std::string why) {
        if (find(std::to_underlying(link))) dismiss(link, Problem::UNAVAILABLE, std::move(why));
      }) {
  host.metrics.gauge("clients", "Clients that have logged in.", {},
                     [this] { return client_count_; });
  host.metrics.gauge("slow_clients", "Clients whose views are limited to fit their connections.",
                     {}, [this] { return limited_views_; });
  host.metrics.queue("client_bytes", [this] { return backlog_bytes_; });
  host.metrics.queue("unrouted", [this] { return router_.waiting(); });
}

void GateService::tick() {
  // Frames are stamped with the tick before, so after a stall of the gate's own they look old.
  const bool stalled = host_.now() - last_tick_ > 1s;
  last_tick_ = host_.now();
  if (stalled) {
    for (GateClient& client : clients_) client.last_heard = last_tick_;
  }

  router_.tick();
  bytes_in_.add(std::exchange(uncounted_bytes_in_, 0));
  if (last_tick_ >= next_review_) review_clients();

  peers_.tick();
  peers_.report(is_open(), [&](wire::Status& status) {
    status.set_host(advertised_.host);
    status.set_port(advertised_.port);
    status.set_load(client_count_);
  });
}

void GateService::review_clients() {
  next_review_ = last_tick_ + Pace::period;
  backlog_bytes_ = 0;
  limited_views_ = 0;
  for (GateClient& client : clients_) {
    if (client.link != LinkId{}) review(client);
  }
}

void GateService::review(GateClient& client) {
  const Duration silence = last_tick_ - client.last_heard;
  if (!client.login) {
    if (silence >= hello_time) dismiss(client.link, Problem::TOO_SLOW, "no hello came within 10 s");
    return;
  }
  if (silence >= longest_idle_) {
    return dismiss(client.link, Problem::TOO_SLOW,
                   fmt::format("nothing came for {} s, not even a ping", longest_idle_ / 1s));
  }

  const Network::Backlog backlog = sockets_.backlog(client.link);
  if (client.pace.review(backlog, client.view.members.size()) && client.route) {
    client.route->limit_view(client);
  }
  if (client.pace.has_stopped_reading()) {
    return dismiss(client.link, Problem::TOO_SLOW, "it does not read what it is sent");
  }
  backlog_bytes_ += backlog.bytes;
  limited_views_ += client.pace.limit() ? 1 : 0;
  if (last_tick_ >= client.next_pass) send_pass(client);
}

void GateService::stop() {
  // Long enough for the last words to leave, and for clients to hang up first.
  stops_at_ = host_.now() + 200ms;
  for (const GateClient& client : clients_) {
    if (client.link != LinkId{}) dismiss(client.link, Problem::UNAVAILABLE, "the gate is stopping");
  }
}

std::optional<int> GateService::exit_status() const {
  return stops_at_ && host_.now() >= *stops_at_ ? std::optional(0) : std::nullopt;
}

void GateService::on_open(LinkId link, const std::string& peer) {
  if (!doorway_.let_in(link, peer)) return;
  if (clients_.size() <= slot_of(link)) clients_.resize(slot_of(link) + 1);
  clients_[slot_of(link)].link = link;
  clients_[slot_of(link)].last_heard = host_.now();
  if (stops_at_) dismiss(link, Problem::UNAVAILABLE, "the gate is stopping");
}

void GateService::on_frame(LinkId link, std::string_view frame) {
  // A large frame counts as one message for each KiB, which bounds bytes as well.
  GateClient& client = clients_[slot_of(link)];
  const double cost = std::min(static_cast<double>(1 + (frame.size() >> 10)), message_rate_.burst);
  if (!client.messages.spend(cost, message_rate_, last_tick_)) {
    return dismiss(link, Problem::TOO_FAST,
                   fmt::format("over {} messages a second", message_rate_.per_second));
  }

  uncounted_bytes_in_ += frame.size();
  if (client.login) client.last_heard = last_tick_;
  if (frame.empty()) return sockets_.send(link, ping_frame);
  if (client.route) return client.route->forward(client, frame);
  if (!client.login) return greet(client, frame);
  router_.take_unrouted(client, frame);
}

void GateService::on_close(LinkId link, LinkEnd end, const std::string& detail) {
  dismiss(link, code_for(end), detail);
}

void GateService::greet(GateClient& client, std::string_view frame) {
  wire::ClientMessage message;
  if (!parse(message, frame) || !message.has_hello() ||
      !wire::Encoding_IsValid(message.hello().encoding())) {
    return dismiss(client.link, Problem::BAD_MESSAGE, "the first message must be a hello");
  }
  const auto login = booth_.redeem(message.hello().ticket(), host_.wall_time());
  if (!login) return dismiss(client.link, Problem::DENIED, login.error());

  ++client_count_;
  client.login = *login;
  client.last_heard = host_.now();
  client.view.encoding = message.hello().encoding();
  sockets_.set_limits(client.link, client_limits_);

  send_pass(client);

  wire::Open open;
  open.set_request(message.request());
  router_.seek_game(client, 0, std::move(open));
}

void GateService::send_pass(GateClient& client) {
  wire::ServerMessage message;
  message.set_pass(issue_pass(secret_, *client.login, peers_.incarnation(), host_.wall_time()));
  sockets_.send(client.link, framed(message));
  client.next_pass = host_.now() + pass_period;
}

void GateService::on_joined(const Peer& peer) {
  if (peer.role == wire::GAME) router_.add_game(peer);
}

void GateService::on_left(const Peer& peer) {
  router_.remove_game(peer.link);
}

void GateService::on_message(const Peer& peer, const wire::ClusterMessage& message) {
  if (message.has_directory()) return take_directory(message.directory());

  Route* route = router_.route_of(peer.link);
  if (!route) return;
  if (message.has_batch()) return fan_out(*route, message.batch());
  if (message.has_takes_sessions()) return route->set_takes_sessions(message.takes_sessions());
  take_order(*route, message);
}

void GateService::take_directory(const wire::Directory& directory) {
  std::vector<Address> addresses;
  for (const wire::Status& game : directory.games()) {
    addresses.push_back({game.host(), static_cast<uint16_t>(game.port())});
  }
  peers_.dial_games(addresses);
}

GateClient* GateService::find(uint64_t session) {
  const auto link = static_cast<LinkId>(session);
  const bool is_here = slot_of(link) < clients_.size() && clients_[slot_of(link)].link == link;
  return is_here && session != 0 ? &clients_[slot_of(link)] : nullptr;
}

void GateService::take_order(Route& route, const wire::ClusterMessage& message) {
  if (message.has_send()) {
    return sockets_.send(static_cast<LinkId>(message.send().session()), message.send().frames());
  }

  if (message.has_redirected()) return route.on_settled(message.redirected());
  if (message.has_redirect()) route.on_redirected(message.redirect().session());

  if (message.has_clear_view()) {
    GateClient* traveller = find(message.clear_view());
    if (traveller && traveller->route == &route) traveller->reset_view();
    return;
  }

  GateClient* client =
      find(message.has_dismiss() ? message.dismiss().session() : message.redirect().session());
  if (!client || client->route != &route) return;
  route.remove(*client, false);

  if (message.has_dismiss()) {
    const Problem& reason = message.dismiss().reason();
    return dismiss(client->link, reason.code(), reason.text());
  }
  wire::Open open;
  if (message.redirect().has_journey()) *open.mutable_journey() = message.redirect().journey();
  router_.seek_game(*client, message.redirect().game(), std::move(open));
}

void GateService::fan_out(const Route& route, const wire::Batch& batch) {
  fanout_.load(batch);
  for (const Delivery& delivery : fanout_.deliveries()) {
    GateClient* client = find(delivery.session);
    if (client && client->route == &route) client->delivery = &delivery;
  }

  each_prefetched(route.clients(), prefetch_view, [&](GateClient& client) {
    const size_t start = out_.size();
    fanout_.write(client.view, std::exchange(client.delivery, nullptr), out_);
    if (out_.size() > start) out_ends_.emplace_back(client.link, out_.size());
    if (out_.size() >= write_bytes || out_ends_.size() == write_clients) write_out();
  });
  write_out();
}

void GateService::write_out() {
  size_t start = 0;
  for (const auto& [link, end] : out_ends_) {
    writes_.push_back({link, std::string_view(out_).substr(start, end - start)});
    start = end;
  }
  sockets_.send_each(writes_);
  bytes_out_.add(out_.size());
  writes_.clear();
  out_ends_.clear();
  out_.clear();
}

void GateService::dismiss(LinkId link, Problem::Code code, std::string text) {
  doorway_.turn_away(link, problem(code, std::move(text)));

  GateClient& client = clients_[slot_of(link)];
  router_.forget(client);
  client_count_ -= client.login ? 1 : 0;
  client = {};
}

}  // namespace throng
