#include "login.hpp"

#include "throng/runtime/tokens.hpp"

#include "meter.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

constexpr const char* password = "a benchmark's password";

}  // namespace

Turnstile::Turnstile(EventLoop& loop, const Stage& stage, size_t count, Way way)
    : secret_(stage.token_secret()), way_(way) {
  for (size_t index = 0; index < count; ++index) {
    // From addresses of their own, beyond those of any swarm.
    const Client::Options options{.login = stage.login(),
                                  .source_address = loopback_source(200'000 + index),
                                  .tls = stage.tls()};
    Visitor& visitor =
        visitors_.emplace_back(loop.network(), options,
                               fmt::format("{}{}", way == Way::Token ? "Token" : "Visitor", index));
    go_round(visitor);
  }
}

void Turnstile::go_round(Visitor& visitor) {
  const auto again = [this, &visitor](const Answer<>& answer) {
    ++(answer ? logins_ : failures_);
    go_round(visitor);
  };
  const auto in_lobby = [this, &visitor, again](const Answer<>& answer) {
    if (answer && !std::exchange(visitor.registered, true)) ++registered_;
    if (!answer || way_ == Way::PasswordOnly) return again(answer);
    visitor.client.play(visitor.name, again);
  };

  if (way_ == Way::Token) {
    visitor.client.log_in_with_token(
        issue_token(secret_, visitor.name, WallTime::clock::now() + 1min), in_lobby);
  } else if (visitor.registered) {
    visitor.client.log_in(visitor.name, password, in_lobby);
  } else {
    visitor.client.create_account(visitor.name, password, in_lobby);
  }
}

Figures login(const Options& options) {
  Figures figures{{"clients", options.count}};
  for (const auto& [label, way] : {std::pair("token", Turnstile::Way::Token),
                                   std::pair("password", Turnstile::Way::Password)}) {
    const Stage stage({.width = 20'000, .up_arguments = options.up_arguments, .tls = options.tls});
    EventLoop loop;
    const Turnstile turnstile(loop, stage, options.count, way);
    loop.run_until([&] { return turnstile.all_registered(); }, 2min);
    loop.run_for(2s);

    const uint64_t before = turnstile.logins();
    const Meter cluster(stage.servers());
    const Meter hasher({stage.servers("login").at(0)}, Meter::Threads::LowPriority);
    loop.run_for(options.duration);
    const double rate =
        static_cast<double>(turnstile.logins() - before) / cluster.elapsed().count();
    const double hashing = hasher.cpu_share();
    figures[fmt::format("{}_logins_per_s", label)] = rate;
    figures[fmt::format("{}_cpu_ms", label)] = (cluster.cpu_share() - hashing) / rate * 1000;
    figures[fmt::format("{}_failures", label)] = turnstile.failures();
    if (way == Turnstile::Way::Password) figures["hash_ms"] = hashing / rate * 1000;
  }
  return figures;
}

}  // namespace throng::bench
