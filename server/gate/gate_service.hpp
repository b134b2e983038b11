#pragma once

#include <deque>

#include "throng/gate/router.hpp"
#include "throng/runtime/doorway.hpp"

namespace throng {

/// Holds clients' sockets, enforces their limits, passes their frames to games unread, and makes
/// one write to each client for each batch. It knows no game rule and no class.
class GateService : public Service, private Peers::Handler, private LinkHandler {
 public:
  GateService(Host& host, const Settings& settings);

  /// A tick is one poll of the clients' sockets.
  Schedule schedule() const override { return {.period = poll_period_}; }
  void tick() override;
  bool ready() const override { return peers_.has_world() && is_open(); }
  void stop() override;
  std::optional<int> exit_status() const override;

 private:
  void on_open(LinkId link, const std::string& peer) override;
  void on_frame(LinkId link, std::string_view frame) override;
  void on_close(LinkId link, LinkEnd end, const std::string& detail) override;

  void on_joined(const Peer& peer) override;
  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_left(const Peer& peer) override;
  void on_told_to_stop() override { stop(); }

  bool is_open() const { return router_.has_games() && !stops_at_; }
  GateClient* find(uint64_t session);
  void greet(GateClient& client, std::string_view frame);
  void review_clients();
  void review(GateClient& client);
  void send_pass(GateClient& client);
  void take_directory(const wire::Directory& directory);
  void take_order(Route& route, const wire::ClusterMessage& message);
  void fan_out(const Route& route, const wire::Batch& batch);
  void write_out();
  void dismiss(LinkId link, wire::Problem::Code code, std::string text);

  Host& host_;
  Network& sockets_;
  Address advertised_;
  Duration poll_period_;
  Rate message_rate_;
  LinkLimits client_limits_;
  Duration longest_idle_;
  Peers peers_;
  Doorway doorway_;
  std::string secret_;
  TicketBooth booth_;
  Router router_;
  std::deque<GateClient> clients_;  ///< By the slot of the link.
  size_t client_count_ = 0;         ///< Of those that have logged in.
  Time next_review_;
  size_t backlog_bytes_ = 0;
  size_t limited_views_ = 0;
  Metrics::Counter bytes_in_ =
      host_.metrics.counter("received_bytes_total", "Frames from clients.");
  Metrics::Counter bytes_out_ =
      host_.metrics.counter("sent_bytes_total", "Ticks' frames for clients.");
  size_t uncounted_bytes_in_ = 0;
  Fanout fanout_;
  std::string out_;  ///< Several clients' bytes, end to end.
  std::vector<std::pair<LinkId, size_t>> out_ends_;
  std::vector<Network::Write> writes_;
  Time last_tick_;
  std::optional<Time> stops_at_;
};

}  // namespace throng
