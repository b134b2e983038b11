#pragma once

#include <filesystem>

#include "throng/runtime/log.hpp"
#include "throng/runtime/settings.hpp"

#include "fallible_stores.hpp"

namespace throng {
class Game;
}  // namespace throng

namespace throng::sim {

/// The production services of one realm, on simulated machines. Like `throng up`, it starts again
/// any process that ends. It takes over the log, so only one may exist at a time.
class Realm {
 public:
  struct Options {
    uint64_t seed = 1;
    std::filesystem::path data;
    int gates = 2;
    int games = 2;
    Settings settings;
  };

  /// "login-1", "world-1", "gate-N" or "game-N", through all its runs.
  struct Process {
    bool running() const { return service != nullptr; }

    std::string name;
    Settings settings;
    std::shared_ptr<Machine> machine;
    std::unique_ptr<Service> service;
    Game* game = nullptr;  ///< While a game is running.
    uint64_t incarnation = 0;
    bool restarts = true;
    std::vector<int> exit_statuses;  ///< Of the runs that ended by themselves.
  };

  explicit Realm(Options options);
  Realm(const Realm&) = delete;
  ~Realm();

  std::deque<Process>& processes() { return processes_; }
  Process& process(std::string_view name);
  bool ready() const;

  /// The game that runs that scene and may still write, if there is one.
  Process* game_of(std::string_view scene);
  bool may_write(const Process& game) const;

  void kill(Process& process, bool vanishes = false);

  /// As SIGTERM does.
  static void stop(Process& process);

  /// Stops everything for good, and says whether each process ended with status 0.
  bool shut_down();

  /// A computer for a client.
  Machine& add_machine(const std::string& name);
  Address login() const;
  std::string token_for(const std::string& account) const;

  Timeline timeline;
  Fabric fabric{timeline};
  FallibleStores stores{fabric};
  Duration longest_restart = 1s;
  std::string log_text;
  std::function<void(log::Level, std::string_view)> on_log;
  std::function<void()> after_game_tick;

 private:
  void start(Process& process);
  void tick(Process& process);

  Options options_;
  std::deque<Process> processes_;
  std::vector<std::shared_ptr<Machine>> clients_;
};

}  // namespace throng::sim
