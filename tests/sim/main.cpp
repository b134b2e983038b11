#include <csignal>

#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/runtime/command_line.hpp"

#include "trial.hpp"

namespace {

using namespace throng;

/// Ready before each trial, because a signal handler cannot format.
std::string crash_note;

void on_crash(int /*signal*/) {
  std::ignore = write(STDOUT_FILENO, crash_note.data(), crash_note.size());
  _exit(1);
}

std::pair<uint64_t, uint64_t> parse_seeds(const std::string& text) {
  const auto ends = split(text, "-");
  const auto number = [&](std::string_view end) {
    const auto value = parse_value(end, Type::Int);
    return value && !end.empty() ? std::get<int64_t>(*value) : -1;
  };
  if (ends.size() > 2 || number(ends.front()) < 0 || number(ends.back()) < number(ends.front())) {
    throw CLI::ValidationError("--seeds", "write one seed or FIRST-LAST, such as 1-100");
  }
  return {number(ends.front()), number(ends.back())};
}

int run_seeds(uint64_t first, uint64_t last, bool shows_log) {
  sim::Verdict total;
  for (uint64_t seed = first; seed <= last; ++seed) {
    if (isatty(STDERR_FILENO) == 1) fmt::print(stderr, "seed {}\r", seed);
    crash_note = fmt::format("seed {} failed: it crashed\n", seed);
    const sim::Verdict verdict = sim::run_trial(seed);
    if (shows_log) fmt::print("{}", verdict.log);
    if (!verdict.breach.empty()) {
      fmt::print("seed {0} failed: {1}\nreplay it with: throng-sim --seeds {0} --log\n", seed,
                 verdict.breach);
      return 1;
    }

    total.digest = (total.digest * 31) + verdict.digest;
    total.faults += verdict.faults;
    total.deeds += verdict.deeds;
    total.commits += verdict.commits;
    total.ambiguous_commits += verdict.ambiguous_commits;
    total.resumes += verdict.resumes;
  }

  fmt::print(
      "seeds {}-{} passed: {} faults, {} deeds, {} commits ({} ambiguous), {} resumes;"
      " digest {:016x}\n",
      first, last, total.faults, total.deeds, total.commits, total.ambiguous_commits, total.resumes,
      total.digest);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::pair<uint64_t, uint64_t> seeds;
  bool shows_log = false;

  CLI::App app("Runs Throng's services under seeded faults, and checks its promises.",
               "throng-sim");
  app.footer("Example:\n  throng-sim --seeds 1-1000");
  app.add_option_function<std::string>(
         "--seeds", [&](const std::string& text) { seeds = parse_seeds(text); },
         "FIRST-LAST, or one")
      ->required();
  app.add_flag("--log", shows_log, "Print the faults and the services' logs");

  for (const int number : {SIGABRT, SIGSEGV}) std::ignore = std::signal(number, on_crash);
  return run_command_line(app, argc, argv,
                          [&] { return run_seeds(seeds.first, seeds.second, shows_log); });
}
