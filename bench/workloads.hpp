#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "throng/core/time.hpp"

namespace throng::bench {

/// Figures by name, in the order in which to print them.
using Figures = nlohmann::ordered_json;

struct Options {
  size_t count = 0;
  Duration duration = 10s;
  std::optional<float> width;  ///< Of a crowd's or a field's square, in place of its own.
  bool named = false;
  bool lossless = false;
  bool tls = false;
  std::string only;  ///< The start of the names of the features to time.
  std::string peer;  ///< Another server to run the same workload on.
  size_t storm = 0;  ///< Clients that log in by password all the while.
  size_t deaf = 0;   ///< Clients that join the walkers and never read.
  std::vector<std::string> up_arguments;
};

/// Everybody sees everybody.
Figures crowd(const Options& options);

/// Each sees about fifty others.
Figures field(const Options& options);

/// Bots play the sample game, among five monsters for each.
Figures play(const Options& options);

/// Save changes and trades, on MariaDB and Redis.
Figures save(const Options& options);

/// Logging in, entering and leaving, by token and by password.
Figures login(const Options& options);

/// What NPCs with nothing to do add to a game's CPU.
Figures idle(const Options& options);

/// Each feature, at its usual size and at ten times that.
Figures breadth(const Options& options);

/// The object model alone, in this process.
Figures core(const Options& options);

/// What Lua pays to use objects, in this process.
Figures script(const Options& options);

/// A walking workload on a square of that side, whose steps make that many updates.
Figures on_colyseus(const Options& options, float width, double updates_per_s);

/// The CPU share of the floor server under `options.count` walking clients.
double floor_cpu_share(const Options& options, size_t updates_per_client_per_tick);

}  // namespace throng::bench
