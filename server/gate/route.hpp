#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "throng/core/allowance.hpp"
#include "throng/gate/pace.hpp"
#include "throng/replication/fanout.hpp"
#include "throng/runtime/peers.hpp"
#include "throng/runtime/tickets.hpp"

namespace throng {

class Route;

/// One client's connection to this gate. Games know it by its link's number.
struct GateClient {
  uint64_t session() const { return std::to_underlying(link); }

  void reset_view() {
    view.members = {};
    pace.lift();
  }

  LinkId link{};
  Route* route = nullptr;
  size_t position_in_route = 0;
  const Delivery* delivery = nullptr;  ///< Set only while a batch is being fanned out.
  GateView view;
  Allowance messages;
  Time last_heard;
  Time next_pass;
  Pace pace;
  std::optional<Login> login;  ///< Once its ticket is accepted.
};

/// The link to one game, and the clients whose sessions are there.
class Route {
 public:
  Route(Peers& peers, Peer game) : peers_(peers), game_(std::move(game)) {}

  uint64_t incarnation() const { return game_.incarnation; }
  const std::vector<GateClient*>& clients() const { return clients_; }

  /// False for a game that is starting or draining.
  bool takes_sessions() const { return takes_sessions_; }
  void set_takes_sessions(bool takes) { takes_sessions_ = takes; }

  void open(GateClient& client, const wire::Open& open);

  /// `tell_game` is false when the game itself ended the session.
  void remove(GateClient& client, bool tell_game);

  /// The game may still owe that session answers, until `on_settled`.
  void on_redirected(uint64_t session);
  void on_settled(uint64_t session) { unsettled_.extract(session); }
  const std::multiset<uint64_t>& unsettled() const { return unsettled_; }

  /// Tells the game of the client's `pace`.
  void limit_view(const GateClient& client);

  /// Frames gather until `flush`, so the game gets one message for each poll of the sockets.
  void forward(const GateClient& client, std::string_view frame);
  void flush();

 private:
  Peers& peers_;
  Peer game_;
  bool takes_sessions_ = false;
  std::vector<GateClient*> clients_;
  wire::ClusterMessage input_;
  std::vector<wire::ClusterMessage> after_input_;
  std::multiset<uint64_t> unsettled_;
};

}  // namespace throng
