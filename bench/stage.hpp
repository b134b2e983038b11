#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "throng/bots/swarm.hpp"
#include "throng/runtime/child_process.hpp"

namespace throng::bench {

/// The shipped programs under `throng up`, with default settings and the sample's classes, in a
/// scratch folder. Players start in a square that holds only `seeds`.
class Stage {
 public:
  struct Options {
    float width = 100;
    std::string seeds;
    float field_width = 100;
    std::string field_seeds;
    bool lossless = false;  ///< Takes the Precision off Position.
    std::vector<std::string> up_arguments;
    bool tallies = false;  ///< Gives Player two Save ints that its client may upload.
    bool tls = false;
    bool lasting_dungeons = false;  ///< They stay though they are empty.
    std::string script;
    std::string player_records;
    Environment environment;
  };

  explicit Stage(const Options& options);
  Stage(const Stage&) = delete;
  ~Stage();

  const std::filesystem::path& folder() const { return folder_; }
  Address login() const;
  std::string token_secret() const;

  /// For its clients; null without a certificate.
  Tls::Shared tls() const { return tls_; }
  Swarm::Options bots(size_t count) const;

  /// The servers whose names start with `role`; by default, all.
  std::vector<pid_t> servers(std::string_view role = {}) const;

  /// One series of the first game, without "throng_".
  double game_metric(const std::string& series) const;

 private:
  void write_game_data(const Options& options) const;

  std::filesystem::path folder_;
  Tls::Shared tls_;
  std::unique_ptr<ChildProcess> up_;
};

inline constexpr float view_radius = 50;

/// The side of a square in which each of that many players sees about fifty others.
float field_width(size_t players);

/// Lines for a spawn file.
std::string seed(std::string_view prototype, Vector3 position);
std::string scattered(std::string_view prototype, size_t count, float width);

/// Waits until every bot is playing, and says how long that took.
Seconds enter_all(EventLoop& loop, Swarm& swarm);

/// The first of a few loopback ports that benchmarks use.
uint16_t port_base();

}  // namespace throng::bench
