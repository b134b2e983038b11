#pragma once

#include <functional>
#include <memory>

#include "throng/core/time.hpp"
#include "throng/net/http.hpp"
#include "throng/net/network.hpp"

namespace throng {

/// Sockets, timers and signals on one thread. Only `post` may be called from another.
class EventLoop {
 public:
  EventLoop();
  EventLoop(const EventLoop&) = delete;
  ~EventLoop();

  /// Its handlers run as soon as something arrives.
  Network& network();

  /// It is read only inside `poll_paced`. Thousands of clients that each send a little
  /// then cost one wake-up per poll rather than one per message.
  Network& paced_network();
  void poll_paced();

  /// Serves until the loop is destroyed. Returns the port.
  Result<uint16_t> serve_http(const HttpServer::Options& options, HttpHandler handler);

  /// Calls `action` at each multiple of `period` by the wall clock, plus `phase`, so that the
  /// processes of a cluster tick in step. Missed turns are skipped.
  void every(Duration period, Duration phase, std::function<void()> action);

  /// Calls `action` on each SIGINT or SIGTERM.
  void on_stop_signal(std::function<void()> action);

  void post(std::move_only_function<void()> action);

  /// Runs what is ready, without waiting. A game client calls this once per frame.
  void poll();

  /// Runs until `done` holds or `timeout` passes, and says whether it held.
  bool run_until(const std::function<bool()>& done, Duration timeout = 24h * 365 * 100);

  /// With no needless waking, for a condition that only this loop's own handlers can change.
  void run_while(const std::function<bool()>& busy);

  void run_for(Duration duration) {
    run_until([] { return false; }, duration);
  }

 private:
  struct State;

  std::unique_ptr<State> state_;
};

/// Raises this process's limit on open files as far as it may.
void allow_many_sockets();

}  // namespace throng
