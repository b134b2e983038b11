#include <unistd.h>

#include "throng/bots/adventurers.hpp"

#include "meter.hpp"
#include "stage.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

constexpr size_t monsters_for_each_player = 5;

/// Spread evenly, so that whatever a bot looks for is in sight.
std::string on_a_grid(std::string_view prototype, float width, Vector3 offset) {
  const int count = static_cast<int>(std::ceil(width / 60));
  const auto along = [&](int step) {
    return width * (((static_cast<float>(step) + 0.5F) / static_cast<float>(count)) - 0.5F);
  };
  std::string seeds;
  for (int i = 0; i < count * count; ++i) {
    seeds += seed(prototype, Vector3{along(i % count), 0, along(i / count)} + offset);
  }
  return seeds;
}

/// The sample's town and field, grown to fit that many players.
Stage::Options grown_world(const Options& options) {
  const float town = field_width(options.count / 2);
  const float field = field_width(options.count * 2);
  const size_t monsters = options.count * monsters_for_each_player;
  return {.width = town,
          .seeds = on_a_grid("Smith", town, {-8, 0, 0}) + on_a_grid("Grocer", town, {8, 0, 0}) +
                   on_a_grid("RoadToField", town, {0, 0, -12}) +
                   on_a_grid("House", town, {0, 0, 12}),
          .field_width = field,
          .field_seeds =
              scattered("Boar", monsters - (monsters / 4), field) +
              scattered("Wolf", monsters / 4, field) + on_a_grid("RoadToTown", field, {-8, 0, 0}) +
              on_a_grid("CryptDoor", field, {8, 0, 0}) + on_a_grid("Rock", field, {0, 0, 20}) +
              on_a_grid("WallAlongX", field, {0, 0, -15}),
          .up_arguments = options.up_arguments,
          .tls = options.tls};
}

}  // namespace

Figures play(const Options& options) {
  const Stage stage(grown_world(options));
  EventLoop loop;
  Swarm swarm(loop, stage.bots(options.count));
  const Adventurers adventurers(loop, swarm);
  enter_all(loop, swarm);
  loop.run_for(45s);

  const Scenario::Tally before = adventurers.tally();
  const uint64_t updates_before = swarm.counts().updates;
  const double ticks_before = stage.game_metric("tick_seconds_count");
  const double busy_before = stage.game_metric("tick_seconds_sum");
  const Meter cluster(stage.servers());
  const Meter games(stage.servers("game"));
  const Meter bots({getpid()});

  constexpr int parts = 10;
  Figures memory = Figures::array();
  for (int part = 0; part < parts; ++part) {
    loop.run_for(options.duration / parts);
    memory.push_back(std::lround(cluster.resident_mb()));
  }

  const double seconds = cluster.elapsed().count();
  const double ticks = stage.game_metric("tick_seconds_count") - ticks_before;
  Figures figures{
      {"clients", options.count},
      {"monsters", options.count * monsters_for_each_player},
      {"ticks_per_s", ticks / seconds},
      {"tick_ms", 1000 * (stage.game_metric("tick_seconds_sum") - busy_before) / ticks},
      {"updates_per_s", static_cast<double>(swarm.counts().updates - updates_before) / seconds},
      {"cpu_share", cluster.cpu_share()},
      {"game_cpu_share", games.cpu_share()},
      {"bots_cpu_share", bots.cpu_share()},
      {"rss_mb_by_tenths", memory},
      {"disconnects", swarm.counts().disconnects}};
  for (size_t deed = 0; const auto& [name, count] : adventurers.tally()) {
    figures[name + "_per_s"] = static_cast<double>(count - before[deed++].second) / seconds;
  }
  return figures;
}

}  // namespace throng::bench
