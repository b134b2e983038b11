#pragma once

#include <optional>
#include <string>
#include <vector>

#include "throng/net/event_loop.hpp"
#include "throng/runtime/run_folder.hpp"

#include "cluster/testbed.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {

/// Real processes under `throng up`, in a scratch folder. Change `folder`'s copy of the game data
/// and the options, then `start`. At the end it checks that no process crashed.
class Cluster : public Testbed {
 public:
  enum class Game : uint8_t { Probe, Sample };

  explicit Cluster(Game game = Game::Probe);
  Cluster(const Cluster&) = delete;
  ~Cluster() override;

  /// Returns at once.
  void launch();

  /// Launches, and waits until it is ready.
  void start();

  /// Returns the exit status of `throng up`.
  int stop();
  void begin_stop();
  int wait_for_exit();

  std::string log() const { return folder.read("log"); }
  bool has_logged(const std::string& text) const { return log().contains(text); }

  Network& network_for_client() override { return loop.network(); }
  Address login() const override { return {"127.0.0.1", port_base}; }
  std::string token_for(const std::string& account) const override;
  Address gate() const { return {"127.0.0.1", static_cast<uint16_t>(port_base + 3)}; }

  /// The body of a GET from a process's metrics port.
  std::string fetch(const std::string& process, const std::string& path) const;

  /// `series` is a name without "throng_", and any labels. Zero if there is none.
  double metric(const std::string& process, const std::string& series) const;

  /// One command through `throng gm`; without a key, as the first operator. Clients keep running.
  Ran gm(const std::string& line, std::vector<std::string> more = {}, const std::string& key = {});

  int pid(const std::string& process) const { return run_.pid(process).or_throw(); }
  void signal(const std::string& process, int number) const;

  /// Kills the process, and waits until its replacement is ready.
  void restart(const std::string& process);

  /// The game that world has put the scene on.
  std::string game_of(const std::string& scene) const;

  void wait(const std::function<bool()>& condition) override;

  Scratch folder;
  uint16_t port_base = free_ports();
  std::vector<std::string> options;
  Environment environment;
  EventLoop loop;

 private:
  RunFolder run_{folder / "data"};
  std::optional<ChildProcess> up_;
};

}  // namespace throng::test
