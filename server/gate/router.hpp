#pragma once

#include <functional>
#include <map>

#include "throng/gate/route.hpp"

namespace throng {

/// Decides which game each client's session is on, and keeps clients while they have none.
class Router {
 public:
  /// Must end in `forget`, unless that client has gone already.
  using Dismiss = std::function<void(LinkId client, std::string why)>;

  Router(Host& host, Peers& peers, Network& sockets, Dismiss dismiss)
      : host_(host), peers_(peers), sockets_(sockets), dismiss_(std::move(dismiss)) {}

  void add_game(const Peer& game) { routes_.try_emplace(game.link, peers_, game); }

  /// Dismisses its clients, which then resume by themselves.
  void remove_game(LinkId game);

  bool has_games() const { return !routes_.empty(); }
  size_t waiting() const { return unrouted_.size(); }
  Route* route_of(LinkId game);

  /// Opens the client's session on that game, or on any for 0, as soon as one can take it.
  void seek_game(GateClient& client, uint64_t game, wire::Open open);

  /// A frame from a client that is between games.
  void take_unrouted(const GateClient& client, std::string_view frame);

  void forget(GateClient& client);

  /// Routes those who wait, and sends each game its input.
  void tick();

 private:
  struct Unrouted {
    GateClient* client;
    uint64_t game;
    wire::Open open;
    Time since;
    std::vector<std::string> frames;
  };

  Route* pick_route(Unrouted& waiting);

  Host& host_;
  Peers& peers_;
  Network& sockets_;
  Dismiss dismiss_;
  std::map<LinkId, Route> routes_;
  std::map<LinkId, Unrouted> unrouted_;
};

}  // namespace throng
