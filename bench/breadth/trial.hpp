#pragma once

#include "../meter.hpp"
#include "../stage.hpp"

namespace throng::bench {

/// A cluster with standing bots and the commands of commands.lua, on which to time one thing.
class Trial {
 public:
  Trial(Stage::Options options, size_t players, wire::Encoding encoding = wire::COMPACT,
        Duration time_to_settle = 500ms);

  /// Runs a console command through `throng gm`, and throws if it fails.
  void gm(const std::string& line);

  void wait(const std::function<bool()>& condition);
  void wait_for_each(const std::function<bool(Client&)>& condition);

  /// The cluster's share of a core over a few seconds, in per cent.
  double cpu_percent();

  /// Has all but the first bot skip what it is sent, so that the bots do not crowd the cluster out.
  void skip_decoding();

  Client& first() { return swarm.bots().front().client; }

  Stage stage;
  EventLoop loop;
  Swarm swarm;
};

double milliseconds_for(const std::function<void()>& action);

/// One thing to time at its usual size, and at ten times that.
struct Feature {
  const char* name;
  size_t usual_size;
  int job_growth;  ///< How much larger the job itself is at ten times the size.
  double (*measure)(size_t size);
};

std::span<const Feature> features();

}  // namespace throng::bench
