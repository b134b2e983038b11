#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "throng/core/time.hpp"
#include "throng/net/http.hpp"
#include "throng/net/network.hpp"
#include "throng/runtime/metrics.hpp"

namespace throng {

/// Runs blocking jobs off the service's thread: one at a time and in order, unless it is Low.
class Worker {
 public:
  using Completion = std::move_only_function<void()>;
  using Job = std::move_only_function<Completion()>;

  /// Low is for computing that must not take a core from play. Its jobs run side by side, on
  /// whatever cores are idle, so they may share nothing.
  enum class Priority : uint8_t { Normal, Low };

  /// Waits for the jobs in progress, and drops the rest.
  virtual ~Worker() = default;

  /// What `job` returns is then called on the service's thread.
  virtual void post(Job job) = 0;
};

/// All that a service knows of the world outside: the clock, chance, the network and workers.
/// A process gives it real ones; a test can give it a seed.
class Host {
 public:
  virtual ~Host() = default;

  virtual Time now() const = 0;
  virtual WallTime wall_time() const = 0;

  /// Unpredictable in production: fit for nonces.
  virtual uint64_t random() = 0;

  virtual Network& network() = 0;

  /// A network that is read only just before each tick.
  virtual Network& paced_network() = 0;

  /// Throws if it cannot listen.
  virtual void serve_http(const HttpServer::Options& options, HttpHandler handler) = 0;

  virtual std::unique_ptr<Worker> start_worker(Worker::Priority priority) = 0;

  Metrics metrics;
  Duration tick_time{};  ///< A moving average, kept by whatever calls the service's `tick`.
};

/// One server process's logic, as a state machine on one thread: messages and time in, messages
/// out. Its constructor throws an Error if it cannot start.
class Service {
 public:
  struct Schedule {
    Duration period = 50ms;
    Duration phase{};
  };

  virtual ~Service() = default;

  virtual Schedule schedule() const { return {}; }
  virtual void tick() = 0;

  /// Whether it has all that it needs to serve.
  virtual bool ready() const = 0;

  /// Asks it to wind down. Ticks go on until it has an exit status.
  virtual void stop() = 0;
  virtual std::optional<int> exit_status() const = 0;
};

}  // namespace throng
