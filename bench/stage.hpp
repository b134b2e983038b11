#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "throng/bots/swarm.hpp"
#include "throng/runtime/child_process.hpp"

namespace throng::bench {

/// The shipped programs under `throng up`, with default settings and the sample's classes, in a
/// scratch folder. The only scene is an empty square.
class Stage {
 public:
  struct Options {
    float width = 100;
    bool lossless = false;  ///< Takes the Precision off Position.
    size_t idle_npcs = 0;
    std::vector<std::string> up_arguments;
    bool tallies = false;  ///< Gives Player two Save ints that its client may upload.
    bool tls = false;
  };

  explicit Stage(const Options& options);
  Stage(const Stage&) = delete;
  ~Stage();

  Address login() const;
  std::string token_secret() const;

  /// For its clients; null without a certificate.
  Tls::Shared tls() const { return tls_; }
  Swarm::Options bots(size_t count) const;

  /// The servers whose names start with `role`; by default, all.
  std::vector<pid_t> servers(std::string_view role = {}) const;

 private:
  void write_game_data(const Options& options) const;

  std::filesystem::path folder_;
  Tls::Shared tls_;
  std::unique_ptr<ChildProcess> up_;
};

inline constexpr float view_radius = 50;

/// The side of a square in which each of that many players sees about fifty others.
float field_width(size_t players);

/// Waits until every bot is playing, and says how long that took.
Seconds enter_all(EventLoop& loop, Swarm& swarm);

/// The first of a few loopback ports that benchmarks use.
uint16_t port_base();

}  // namespace throng::bench
