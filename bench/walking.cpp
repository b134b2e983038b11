#include <numbers>
#include <thread>

#include <unistd.h>

#include "audit.hpp"
#include "login.hpp"
#include "meter.hpp"
#include "support/deaf_crowd.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

constexpr double tick_rate = 20;
constexpr size_t sample_size = 20;

double ratio(uint64_t part, uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<uint64_t>(whole, 1));
}

/// The clients of --storm and --deaf, on a thread of their own, so that they delay no measurement.
void make_trouble(const std::stop_token& stop, const Stage& stage, const Options& options,
                  std::atomic<uint64_t>& logins) {
  EventLoop loop;
  test::DeafCrowd deaf(stage.bots(options.deaf));
  const Turnstile storm(loop, stage, options.storm, Turnstile::Way::PasswordOnly);
  while (!stop.stop_requested()) {
    deaf.step();
    loop.run_for(Walker::step_period);
    logins = storm.logins();
  }
}

Figures measure_cluster(const Options& options, float width) {
  const Stage stage({.width = width,
                     .lossless = options.lossless,
                     .up_arguments = options.up_arguments,
                     .tls = options.tls});
  EventLoop loop;
  Swarm::Options walkers = stage.bots(options.count);
  walkers.encoding = options.named ? wire::NAMED : wire::COMPACT;
  Swarm swarm(loop, walkers);
  Audit audit(swarm, sample_size);

  swarm.set_walking(false);
  const double entry_seconds = enter_all(loop, swarm).count();
  swarm.set_walking(true);
  std::atomic<uint64_t> logins = 0;
  std::jthread trouble;
  if (options.storm + options.deaf > 0) {
    trouble = std::jthread(make_trouble, std::cref(stage), std::cref(options), std::ref(logins));
  }
  loop.run_for(3s);

  const double game_bytes = stage.game_metric("cluster_sent_bytes_total");
  audit.restart();
  const Meter cluster(stage.servers());
  const Meter gates(stage.servers("gate"));
  const Meter games(stage.servers("game"));
  const Meter bots({getpid()});
  loop.run_for(options.duration);

  Audit::Totals totals = audit.totals();
  const double per_client_second =
      1 / (static_cast<double>(audit.sample_size()) * cluster.elapsed().count());
  const auto clients = static_cast<double>(options.count);
  Figures figures{
      {"clients", options.count},
      {"updates_per_s", static_cast<double>(totals.received) * per_client_second * clients},
      {"delivered_share", 0},

      {"steps_per_client_per_s",
       static_cast<double>(totals.steps) / clients / cluster.elapsed().count()},
      {"ticks_per_s", static_cast<double>(totals.view_frames) * per_client_second},
      {"cpu_share", cluster.cpu_share()},
      {"floor_cpu_share", 0},
      {"cpu_over_floor", 0},
      {"gate_cpu_share", gates.cpu_share()},
      {"game_cpu_share", games.cpu_share()},
      {"bots_cpu_share", bots.cpu_share()},
      {"bytes_per_update", ratio(totals.sample_bytes, totals.received)},
      {"received_mb_per_s",
       static_cast<double>(totals.all_bytes) / 1e6 / cluster.elapsed().count()},
      {"p50_ms", percentile(totals.latencies_ms, 0.50)},
      {"p99_ms", percentile(totals.latencies_ms, 0.99)},
      {"rss_mb", cluster.resident_mb()},
      {"entry_seconds", entry_seconds}};
  figures["game_to_gate_mb_per_s"] = (stage.game_metric("cluster_sent_bytes_total") - game_bytes) /
                                     1e6 / cluster.elapsed().count();
  if (options.storm > 0) figures["storm_logins"] = logins.load();
  trouble = {};
  if (options.named) figures.erase("ticks_per_s");

  swarm.set_walking(false);
  audit.settle(loop, view_radius);
  const Audit::Totals& all = audit.totals();
  figures["delivered_share"] = ratio(all.received, all.received + all.missed);

  figures["disconnects"] = swarm.counts().disconnects;
  return figures;
}

Figures measure(const Options& options, float width) {
  Figures figures = measure_cluster(options, width);
  const double per_tick =
      figures["updates_per_s"].get<double>() / tick_rate / static_cast<double>(options.count);
  const double floor = floor_cpu_share(options, std::lround(per_tick));
  figures["floor_cpu_share"] = floor;
  figures["cpu_over_floor"] = figures["cpu_share"].get<double>() / floor;
  if (options.peer.empty()) return figures;

  const double offered =
      figures["updates_per_s"].get<double>() / figures["delivered_share"].get<double>();
  figures.update(on_colyseus(options, width, offered));
  figures["cpu_over_peer"] =
      figures["cpu_share"].get<double>() / figures["peer_cpu_share"].get<double>();
  return figures;
}

double idle_game_cpu_share(const Options& options, size_t npcs) {
  const Stage stage({.width = 5000,
                     .seeds = scattered("Mint", npcs, 5000),
                     .up_arguments = options.up_arguments,
                     .tls = options.tls});
  // One player walks about, so that the scene is loaded and its view is kept.
  EventLoop loop;
  Swarm swarm(loop, stage.bots(1));
  enter_all(loop, swarm);
  loop.run_for(1s);

  const Meter game(stage.servers("game"));
  loop.run_for(options.duration);
  return game.cpu_share();
}

}  // namespace

Figures crowd(const Options& options) {
  constexpr float all_in_sight = view_radius / std::numbers::sqrt2_v<float> * 0.99F;
  return measure(options, options.width.value_or(all_in_sight));
}

Figures field(const Options& options) {
  return measure(options, options.width.value_or(field_width(options.count)));
}

Figures idle(const Options& options) {
  const double without = idle_game_cpu_share(options, 0);
  const double with = idle_game_cpu_share(options, options.count);
  return {{"npcs", options.count},
          {"cpu_share_without", without},
          {"cpu_share", with},
          {"added_cpu_share", with - without}};
}

}  // namespace throng::bench
