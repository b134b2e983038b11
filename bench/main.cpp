#include <fmt/core.h>

#include "throng/net/event_loop.hpp"
#include "throng/runtime/command_line.hpp"

#include "workloads.hpp"

namespace {

using namespace throng;
using namespace throng::bench;

struct Workload {
  Figures (*run)(const Options&);
  size_t usual_count;
};

const std::map<std::string, Workload>& workloads() {
  static const std::map<std::string, Workload> all{
      {"crowd", {crowd, 1000}},  {"field", {field, 1500}}, {"play", {play, 2000}},
      {"save", {save, 5000}},    {"login", {login, 200}},  {"idle", {idle, 100'000}},
      {"breadth", {breadth, 0}}, {"core", {core, 0}},      {"script", {script, 0}},
  };
  return all;
}

/// Each figure's own median. Counts, such as of disconnects, are the highest instead.
Figures median_of(const Workload& workload, const Options& options, int count) {
  if (count == 1) return workload.run(options);

  std::vector<Figures> runs;
  for (int run = 1; run <= count; ++run) {
    fmt::print(stderr, "Run {} of {}\n", run, count);
    runs.push_back(workload.run(options));
  }

  Figures summary = runs.front();
  for (const auto& figure : summary.items()) {
    std::ranges::sort(runs, {}, [&](const Figures& run) { return run.at(figure.key()); });
    const Figures& chosen = figure.value().is_number_float() ? runs[runs.size() / 2] : runs.back();
    figure.value() = chosen.at(figure.key());
  }
  return summary;
}

void print_table(const Figures& figures) {
  for (const auto& [name, value] : figures.items()) {
    if (value.is_number_float()) {
      fmt::print("{:<26} {:.{}f}\n", name, value.get<double>(), value > 1000 ? 0 : 4);
    } else {
      fmt::print("{:<26} {}\n", name, value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::string name;
  Options options;
  double seconds = 10;
  int runs = 1;
  bool json = false;

  CLI::App app("Measures Throng; docs/performance.md describes each workload.", "bench/run");
  app.footer(
      "See also bench/run decode, and bench/run import --help.\n\nExample:\n  bench/run field 5000 "
      "--runs 3");
  app.add_option("WORKLOAD", name)->required()->check(CLI::IsMember(workloads()));
  app.add_option("N", options.count, "How many clients or NPCs")->check(CLI::Range(2, 10'000'000));
  app.add_option("--seconds", seconds, "How long to measure")->check(CLI::Range(1.0, 3600.0));
  app.add_option("--runs", runs, "Report the median of this many")->check(CLI::Range(1, 99));
  app.add_option("--width", options.width, "The side of the square to walk in, in metres")
      ->check(CLI::Range(2.0, 100'000.0));
  app.add_flag("--named", options.named, "Clients use the named encoding");
  app.add_flag("--lossless", options.lossless, "Position has no Precision");
  app.add_flag("--tls", options.tls, "The realm has a certificate");
  app.add_option("--storm", options.storm, "This many more clients keep logging in by password");
  app.add_option("--deaf", options.deaf, "This many more clients walk and never read");
  app.add_option("--peer", options.peer, "Run a crowd or a field on this server too")
      ->check(CLI::IsMember({"colyseus"}));
  app.add_option("--only", options.only, "For breadth: the start of a feature's name");
  app.add_flag("--json", json, "Print the figures as JSON");
  for (const char* option : {"--gates", "--games", "--redis", "--mysql"}) {
    const auto pass_on = [&options, option](const std::string& value) {
      options.up_arguments.insert(options.up_arguments.end(), {option, value});
    };
    app.add_option_function<std::string>(option, pass_on, "As for `throng up`");
  }

  return run_command_line(app, argc, argv, [&] {
    const Workload& workload = workloads().at(name);
    if (workload.run == breadth && (runs > 1 || options.tls))
      throw Error("{} takes neither --runs nor --tls", name);
    if (options.count == 0) options.count = workload.usual_count;
    options.duration = duration_cast<Duration>(Seconds(seconds));
    allow_many_sockets();

    const Figures figures = median_of(workload, options, runs);
    if (json) {
      fmt::print("{}\n", figures.dump(2));
    } else {
      print_table(figures);
    }
    return 0;
  });
}
