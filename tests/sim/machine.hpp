#pragma once

#include <deque>
#include <list>

#include "throng/runtime/host.hpp"

#include "timeline.hpp"

namespace throng::sim {

class Machine;

/// What all machines share: who listens where, who cannot reach whom, and how slow things are.
struct Fabric {
  struct Listener {
    std::shared_ptr<Machine> machine;
    LinkHandler* handler;
  };

  /// Holds up all traffic between two machines, as TCP would.
  void partition(const std::string& first, const std::string& second, Duration duration) {
    Time& until = partitions[std::minmax(first, second)];
    until = std::max(until, timeline.now() + duration);
  }

  /// When two machines can next reach each other.
  Time reachable_at(const std::string& first, const std::string& second) const {
    const auto found = partitions.find(std::minmax(first, second));
    return found == partitions.end() ? timeline.now() : std::max(timeline.now(), found->second);
  }

  Timeline& timeline;
  Duration longest_hop = 1ms;  ///< For a packet.
  Duration longest_job = 3ms;  ///< For each half of a worker's job: there, and back.
  WallTime wall_clock_origin{500'000h};
  std::map<uint16_t, Listener> listeners;
  uint16_t last_port = 30000;
  std::map<std::pair<std::string, std::string>, Time> partitions;
  size_t digest = 0;  ///< Of every byte that has arrived, and when.
};

/// One run of one simulated process, or one client's computer. Nothing that belongs to it runs
/// while it is paused, or after it has been killed.
class Machine : public Host, public Network, public std::enable_shared_from_this<Machine> {
 public:
  Machine(Fabric& fabric, std::string name) : fabric_(fabric), name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  bool alive() const { return alive_; }
  bool paused() const { return now() < paused_until_; }

  /// The name of the machine whose code is running, for logs.
  static const std::string& current();
  void enter() const;

  void pause(Duration duration);

  /// A job that a worker has begun may still take effect. If it `vanishes`, no peer is told.
  void kill(bool vanishes = false);

  /// Resets its links to machines whose names start with `peer`. What is on the way is lost.
  void cut_links(std::string_view peer = {});

  Time now() const override { return fabric_.timeline.now(); }
  WallTime wall_time() const override;
  uint64_t random() override { return fabric_.timeline.random(); }
  Network& network() override { return *this; }
  Network& paced_network() override { return *this; }
  void serve_http(const HttpServer::Options& /*options*/, HttpHandler handler) override {
    on_http = std::move(handler);
  }
  std::unique_ptr<Worker> start_worker(Worker::Priority priority) override;

  Result<uint16_t> listen(const Address& address, LinkLimits limits, LinkHandler& handler,
                          const Transport& transport) override;
  LinkId connect(const Address& address, LinkLimits limits, LinkHandler& handler,
                 const Transport& transport) override;
  void set_limits(LinkId /*link*/, LinkLimits /*limits*/) override {}
  void send(LinkId link, std::string_view frames) override;
  Backlog backlog(LinkId /*link*/) override { return {}; }
  void close(LinkId link) override;
  void after(Duration delay, std::function<void()> action) override;

  HttpHandler on_http;  ///< For a test to call.

 private:
  class SimWorker;

  /// This machine's end of a link.
  struct End {
    LinkHandler* handler;
    std::shared_ptr<Machine> peer;
    LinkId peer_link{};
    Time last_arrival;  ///< Of what it has sent, which keeps that in order.
    bool known = true;  ///< To its handler.
  };

  void run(const std::function<void()>& action);
  void catch_up();
  LinkId add_end(End end);

  /// Runs `action` on the peer, after all that was sent before, if its end is still open.
  void carry(End& end, std::function<void(Machine&, LinkId, End&)> action);
  void lose(LinkId link, const std::string& why);

  Fabric& fabric_;
  std::string name_;
  bool alive_ = true;
  Time paused_until_;
  std::deque<std::function<void()>> backlog_;  ///< What came while it was paused.
  std::map<LinkId, End> ends_;
  uint32_t last_link_ = 0;
  std::list<SimWorker*> workers_;
};

}  // namespace throng::sim
