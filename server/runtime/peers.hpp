#pragma once

#include <deque>
#include <map>
#include <string>

#include "throng/runtime/host.hpp"
#include "throng/runtime/log.hpp"
#include "throng/runtime/settings.hpp"

#include "cluster.pb.h"

namespace throng {

/// Another process of the cluster, which has proved that it knows the cluster's secret.
struct Peer {
  LinkId link{};
  wire::Role role{};
  uint64_t incarnation = 0;
  std::string name;
  std::string address;  ///< The IP address at the other end of the link.
};

/// One process's links to the others. It dials until it gets through, and drops a link that stays
/// silent for ten seconds. Links are TLS under the cluster's secret.
class Peers : private LinkHandler {
 public:
  /// No call comes from inside `send`.
  class Handler {
   public:
    virtual ~Handler() = default;
    virtual void on_joined(const Peer& /*peer*/) {}
    virtual void on_message(const Peer& peer, const wire::ClusterMessage& message) = 0;
    virtual void on_left(const Peer& /*peer*/) {}

    /// This process is a game that others have shunned.
    virtual void on_shunned() {}

    /// By an operator, through world.
    virtual void on_told_to_stop() {}
  };

  /// Every role but world starts dialling world.
  Peers(Host& host, const Settings& settings, wire::Role role, Handler& handler);

  /// Names this run of this process. It is positive as a signed number too.
  uint64_t incarnation() const { return incarnation_; }

  /// Returns the port. Throws if it is taken.
  uint16_t listen(const Address& address);

  /// Makes these the games to keep dialling. A link that is already up stays.
  void dial_games(const std::vector<Address>& addresses);

  bool has_world() const { return world_ != LinkId{}; }

  /// A message to a peer that is gone is dropped.
  void send(LinkId link, const wire::ClusterMessage& message);
  void send_to_world(const wire::ClusterMessage& message) { send(world_, message); }

  void send_to_all(wire::Role role, const wire::ClusterMessage& message);

  /// Tells the cluster that a game can no longer write. Every process that hears of it passes the
  /// word on, to that game too, and then refuses its links. So a game that is cut off from the
  /// database alone cannot go on showing players a world that is no longer its own.
  void shun(uint64_t game);

  /// Keeps world told of this gate or game. Call it every tick: `fill` is asked for the details
  /// four times a second, and at once when `open` changes.
  void report(bool open, const std::function<void(wire::Status&)>& fill);

  void tick();

 private:
  struct Dial {
    log::Waiting waiting;
    LinkId link{};
    Time next_try;
  };

  struct Link {
    Peer peer;
    std::optional<Address> dialled;
    Time last_heard;
    bool trusted = false;
  };

  void on_open(LinkId id, const std::string& address) override;
  void on_frame(LinkId id, std::string_view frame) override;
  void on_close(LinkId id, LinkEnd end, const std::string& detail) override;

  Result<> take_greeting(Link& link, const wire::Greeting& greeting);
  void welcome(Link& link);
  void drop(LinkId id, const std::string& why);

  Host& host_;
  const Settings& settings_;
  wire::Role role_;
  Handler& handler_;
  uint64_t incarnation_;
  Transport transport_;
  LinkId world_{};
  std::map<Address, Dial> dials_;
  std::map<LinkId, Link> links_;
  std::deque<uint64_t> shunned_;  ///< The latest few.
  Time next_ping_;
  Time next_report_;
  bool reported_open_ = false;
  wire::ClusterMessage received_;
  std::string outgoing_;
  Metrics::Counter bytes_sent_ =
      host_.metrics.counter("cluster_sent_bytes_total", "Messages to other processes.");
};

}  // namespace throng
