#include "throng/gate/router.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

/// Long enough to dial a game that has just started.
constexpr Duration dialling_time = 300ms;
constexpr Duration newcomer_patience = 5s;

/// Long enough for a realm's only game to be restarted.
constexpr Duration traveller_patience = 30s;
constexpr size_t most_unrouted_frames = 64;
constexpr const char* no_game = "no game is available; try again";

}  // namespace

void Router::remove_game(LinkId game) {
  const Route* route = route_of(game);
  if (!route) return;
  while (!route->clients().empty()) dismiss_(route->clients().back()->link, "the game was lost");

  // They might wait for ever for an answer.
  for (const uint64_t session : route->unsettled()) {
    dismiss_(static_cast<LinkId>(session), "the game was lost");
  }
  routes_.erase(game);
}

Route* Router::route_of(LinkId game) {
  const auto found = routes_.find(game);
  return found == routes_.end() ? nullptr : &found->second;
}

void Router::seek_game(GateClient& client, uint64_t game, wire::Open open) {
  open.set_session(client.session());
  open.set_account(client.login->account);
  open.set_by_pass(client.login->by_pass);
  open.set_since(unix_ms(client.login->since));
  open.set_encoding(client.view.encoding);
  unrouted_[client.link] = {&client, game, std::move(open), host_.now()};
}

void Router::take_unrouted(const GateClient& client, std::string_view frame) {
  Unrouted& waiting = unrouted_.at(client.link);
  if (waiting.open.has_journey()) {
    wire::ClientMessage message;
    if (!parse(message, frame)) return;
    return sockets_.send(client.link, reply_frame(message.request(), in_transit()));
  }

  if (waiting.frames.size() == most_unrouted_frames) return dismiss_(client.link, no_game);
  waiting.frames.emplace_back(frame);
}

void Router::forget(GateClient& client) {
  if (client.route) client.route->remove(client, true);
  unrouted_.erase(client.link);
}

void Router::tick() {
  for (auto next = unrouted_.begin(); next != unrouted_.end();) {
    auto& [link, waiting] = *next++;
    const Duration patience = waiting.open.request() == 0 ? traveller_patience : newcomer_patience;
    if (Route* route = pick_route(waiting)) {
      GateClient& client = *waiting.client;
      route->open(client, waiting.open);
      for (const std::string& frame : waiting.frames) route->forward(client, frame);
      unrouted_.erase(client.link);
    } else if (host_.now() - waiting.since >= patience) {
      dismiss_(link, no_game);
    }
  }
  for (auto& [link, route] : routes_) route.flush();
}

/// For any game, the open one that has fewest of this gate's clients.
Route* Router::pick_route(Unrouted& waiting) {
  // The game may be dead. Another can wait until it has been revoked.
  if (waiting.game != 0 && host_.now() - waiting.since >= dialling_time) {
    waiting.open.mutable_journey()->set_unreachable(std::exchange(waiting.game, 0));
  }

  Route* best = nullptr;
  for (auto& [link, route] : routes_) {
    const bool fits =
        waiting.game == 0 ? route.takes_sessions() : route.incarnation() == waiting.game;
    if (fits && (!best || route.clients().size() < best->clients().size())) best = &route;
  }
  return best;
}

}  // namespace throng
