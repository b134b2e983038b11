#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "throng/net/address.hpp"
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
  };

  explicit Stage(const Options& options);
  Stage(const Stage&) = delete;
  ~Stage();

  Address login() const;
  std::string token_secret() const;

  /// The servers whose names start with `role`; by default, all.
  std::vector<pid_t> servers(std::string_view role = {}) const;

 private:
  void write_game_data(const Options& options) const;

  std::filesystem::path folder_;
  std::unique_ptr<ChildProcess> up_;
};

/// The first of a few loopback ports that benchmarks use.
uint16_t port_base();

}  // namespace throng::bench
