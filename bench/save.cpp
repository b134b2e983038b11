#include <unistd.h>

#include "throng/bots/traders.hpp"

#include "meter.hpp"
#include "stage.hpp"
#include "support/servers.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

/// Each bot uploads each of two Save properties once a second, at its own moments. The value is
/// the time of sending, so its owner's observer can tell how long the round trip took.
class Scribblers {
 public:
  Scribblers(EventLoop& loop, Swarm& swarm) : bots_(swarm.bots()), turns_taken_(bots_.size()) {
    for (Swarm::Bot& bot : bots_) {
      turns_taken_[bot.index] = bot.index / 50;
      for (const Property<int64_t>& counter : counters_) {
        bot.client.world().observe(counter, [this](Object&, int64_t, int64_t sent) {
          const Duration taken = Time::clock::now().time_since_epoch() - Duration(sent);
          latencies_ms.push_back(std::chrono::duration<float, std::milli>(taken).count());
        });
      }
    }
    loop.every(StepSchedule::slot, {}, [this] {
      turns_.advance(Time::clock::now(), bots_.size(),
                     [&](size_t index) { take_turn(bots_[index]); });
    });
  }

  bool active = false;
  std::vector<float> latencies_ms;

 private:
  void take_turn(Swarm::Bot& bot) {
    constexpr size_t turns_per_change = 500ms / Walker::step_period;
    const size_t turn = turns_taken_[bot.index]++;
    if (!active || turn % turns_per_change != 0 || !bot.client.player()) return;
    bot.client.upload(*bot.client.player(), counters_[turn / turns_per_change % 2].name,
                      Time::clock::now().time_since_epoch().count());
  }

  const std::array<Property<int64_t>, 2> counters_{{{"Player", "Tally1"}, {"Player", "Tally2"}}};
  std::deque<Swarm::Bot>& bots_;
  std::vector<size_t> turns_taken_;
  StepSchedule turns_;
};

Figures measure_saving(const Options& options, std::vector<std::string> up_arguments,
                       const std::vector<pid_t>& store_processes) {
  const Stage stage({.width = field_width(options.count),
                     .up_arguments = std::move(up_arguments),
                     .tallies = true,
                     .tls = options.tls});
  EventLoop loop;
  Swarm swarm(loop, stage.bots(options.count));
  Scribblers scribblers(loop, swarm);
  Traders traders(loop, swarm, {.offers_per_second = 0.75, .roams = false});
  traders.set_trading(false);
  const double entry_seconds = enter_all(loop, swarm).count();

  scribblers.active = true;
  loop.run_for(3s);
  scribblers.latencies_ms.clear();
  const Meter cluster(stage.servers());
  const Meter stores(store_processes);
  const Meter bots({getpid()});
  loop.run_for(options.duration);
  Figures figures{{"clients", options.count},
                  {"changes_per_s",
                   static_cast<double>(scribblers.latencies_ms.size()) / cluster.elapsed().count()},
                  {"p50_ms", percentile(scribblers.latencies_ms, 0.50)},
                  {"p99_ms", percentile(scribblers.latencies_ms, 0.99)},
                  {"cpu_share", cluster.cpu_share()},
                  {"stores_cpu_share", stores.cpu_share()},
                  {"bots_cpu_share", bots.cpu_share()}};

  scribblers.active = false;
  traders.set_trading(true);
  loop.run_for(3s);
  const uint64_t trades_before = traders.counts().trades;
  const Meter trading(stage.servers());
  loop.run_for(options.duration);
  figures["trades_per_s"] =
      static_cast<double>(traders.counts().trades - trades_before) / trading.elapsed().count();
  figures["trading_cpu_share"] = trading.cpu_share();
  figures["entry_seconds"] = entry_seconds;
  figures["disconnects"] = swarm.counts().disconnects;
  return figures;
}

}  // namespace

Figures save(const Options& options) {
  std::vector<std::string> arguments = options.up_arguments;
  if (std::ranges::contains(arguments, "--mysql")) return measure_saving(options, arguments, {});

  test::MysqlServer mysql;
  const test::RedisServer redis;
  arguments.insert(arguments.begin(), {"--mysql", mysql.new_database(), "--redis", redis.url()});
  return measure_saving(options, arguments, {mysql.pid(), redis.pid()});
}

}  // namespace throng::bench
