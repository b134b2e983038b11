#include <unistd.h>

#include "throng/bots/adventurers.hpp"
#include "throng/bots/traders.hpp"
#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/runtime/run_folder.hpp"
#include "throng/runtime/secrets.hpp"

#include "commands.hpp"

namespace throng::cli {
namespace {

Swarm::Options swarm_options(const BotsOptions& options) {
  Swarm::Options swarm{
      .count = options.count,
      .token_secret = std::string(trim(process_environment()["THRONG_LOGIN_TOKEN_SECRET"])),
      .encoding = options.named ? wire::NAMED : wire::COMPACT};
  std::filesystem::path authorities = options.authorities;
  if (options.login.empty()) {
    const auto certificate = RunFolder(options.data).certificate_file();
    if (authorities.empty() && exists(certificate)) authorities = certificate;
    swarm.login = RunFolder(options.data).login_address().or_throw();
    const auto stored = read_token_secret(options.data);
    if (swarm.token_secret.empty() && stored) swarm.token_secret = *stored;
  } else {
    swarm.login = Address::parse(options.login).or_throw();
  }
  if (options.tls || !authorities.empty()) swarm.tls = Tls::for_client(authorities).or_throw();

  // Without the secret, the last run's accounts cannot be opened again, so each needs new names.
  if (!options.prefix.empty()) {
    swarm.prefix = options.prefix;
  } else if (swarm.token_secret.empty()) {
    swarm.prefix = fmt::format("Bot-{:x}-", crypto::random_number() >> 32);
  }
  return swarm;
}

std::unique_ptr<Scenario> start_scenario(const std::string& name, EventLoop& loop, Swarm& swarm) {
  if (name == "trade") return std::make_unique<Traders>(loop, swarm, Traders::Options());
  if (name == "play") return std::make_unique<Adventurers>(loop, swarm);
  return nullptr;
}

Scenario::Tally tally_of(const Swarm::Counts& counts, const Scenario* scenario) {
  Scenario::Tally tally{{"entered", counts.entered},
                        {"updates", counts.updates},
                        {"corrections", counts.corrections},
                        {"disconnects", counts.disconnects},
                        {"resumes", counts.resumes}};
  if (scenario) tally.append_range(scenario->tally());
  return tally;
}

std::string summary(const Scenario::Tally& tally) {
  std::string text;
  for (const auto& [deed, count] : tally) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", deed, count);
  }
  return text;
}

void print_result(const Swarm::Counts& counts, const Scenario* scenario,
                  const BotsOptions& options) {
  const Scenario::Tally tally = tally_of(counts, scenario);
  if (options.json) {
    fmt::print("{}\n", Json(std::map(tally.begin(), tally.end())).dump(2));
  } else if (!options.quiet) {
    fmt::print("{}\n", summary(tally));
  }
  if (counts.given_up > 0) {
    fmt::print(stderr, "{} bots could not enter: {}\n", counts.given_up,
               printable(counts.last_problem));
  }
}

}  // namespace

int bots(const BotsOptions& options) {
  allow_many_sockets();
  EventLoop loop;
  Swarm swarm(loop, swarm_options(options));
  const auto scenario = start_scenario(options.scenario, loop, swarm);
  const Swarm::Counts& counts = swarm.counts();

  bool stopped = false;
  loop.on_stop_signal([&] { stopped = true; });
  const bool shows_progress = !options.quiet && isatty(STDERR_FILENO) == 1;
  if (shows_progress) {
    loop.every(250ms, {},
               [&] { fmt::print(stderr, "\r{:.79}", summary(tally_of(counts, scenario.get()))); });
  }

  // Entering may take any time, so long as it gets somewhere.
  for (size_t before = -1; !stopped && !swarm.settled() && counts.entered != before;) {
    before = counts.entered;
    loop.run_until([&] { return stopped || swarm.settled(); }, 30s);
  }
  if (counts.entered > 0 && options.seconds > 0) {
    loop.run_until([&] { return stopped; }, duration_cast<Duration>(Seconds(options.seconds)));
  } else if (counts.entered > 0) {
    loop.run_until([&] { return stopped; });
  }

  if (shows_progress) fmt::print(stderr, "\r\x1b[K");
  print_result(counts, scenario.get(), options);
  return counts.entered == options.count && !(scenario && scenario->found_fault()) ? 0 : 1;
}

}  // namespace throng::cli
