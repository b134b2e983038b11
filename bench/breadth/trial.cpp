#include "trial.hpp"

#include "throng/data/files.hpp"
#include "throng/runtime/folders.hpp"

#include "../audit.hpp"
#include "../workloads.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::bench {
namespace {

Stage::Options with_commands(Stage::Options options) {
  options.script = read_text_file(test::source_folder() / "bench/breadth/commands.lua").or_throw();
  options.player_records = R"(
    <Record Id="Ledger" Row="10000" Private="1" Save="1">
      <Col Tag="Note" Type="string"/><Col Tag="Amount" Type="int"/>
    </Record>
    <Record Id="Badges" Row="4" Public="1" Upload="1">
      <Col Tag="Title" Type="string"/><Col Tag="Rank" Type="int"/>
    </Record>)";
  return options;
}

Swarm::Options speaking(Swarm::Options options, wire::Encoding encoding) {
  options.encoding = encoding;
  return options;
}

}  // namespace

Trial::Trial(Stage::Options options, size_t players, wire::Encoding encoding,
             Duration time_to_settle)
    : stage(with_commands(std::move(options))),
      swarm(loop, speaking(stage.bots(players), encoding)) {
  swarm.set_walking(false);
  enter_all(loop, swarm);
  loop.run_for(time_to_settle);
}

void Trial::gm(const std::string& line) {
  const auto answer = stage.folder() / "answer";
  std::filesystem::remove(answer);
  ChildProcess console(
      {{program_folder() / "throng", "gm", "--data", stage.folder(), "-c", line}, {}, answer});
  wait([&] { return console.exit_status().has_value(); });
  if (console.exit_status() != 0) throw Error("{}: {}", line, read_text_file(answer).or_throw());
}

void Trial::wait(const std::function<bool()>& condition) {
  if (!loop.run_until(condition, 2min)) throw Error("it did not happen in two minutes");
}

void Trial::wait_for_each(const std::function<bool(Client&)>& condition) {
  for (Swarm::Bot& bot : swarm.bots()) wait([&] { return condition(bot.client); });
}

double Trial::cpu_percent() {
  loop.run_for(1s);
  const Meter cluster(stage.servers());
  loop.run_for(4s);
  return 100 * cluster.cpu_share();
}

void Trial::skip_decoding() {
  for (Swarm::Bot& bot : swarm.bots() | std::views::drop(1)) {
    bot.client.read_lazily(lazy_read);
    bot.client.tap = [&bot](std::string_view /*frame*/) { return !bot.playing; };
  }
}

double milliseconds_for(const std::function<void()>& action) {
  const Time start = Time::clock::now();
  action();
  return Seconds(Time::clock::now() - start) / 1ms;
}

Figures breadth(const Options& options) {
  Figures figures;
  for (const auto& [name, size, job_growth, measure] : features()) {
    if (!std::string_view(name).starts_with(options.only)) continue;
    const double usual = measure(size);
    const double large = measure(10 * size);
    const auto tenths = [](double value) { return std::round(value * 10) / 10; };
    figures[name] = {{"size", size},
                     {"usual", tenths(usual)},
                     {"tenfold", tenths(large)},
                     {"growth", tenths(large / usual)},
                     {"job_growth", job_growth}};
    fmt::print(stderr, "{} {}\n", name, figures[name].dump());
  }
  if (figures.empty()) throw Error("no feature's name starts with {}", options.only);
  return figures;
}

}  // namespace throng::bench
