#include "throng/bots/swarm.hpp"

#include "throng/runtime/crypto.hpp"
#include "throng/runtime/tokens.hpp"

namespace throng {
namespace {

constexpr size_t most_joining = 200;
constexpr int most_failures = 3;
constexpr Duration retry_pause = 500ms;

}  // namespace

std::string loopback_source(size_t index) {
  return fmt::format("127.{}.{}.{}", 1 + (index / 62500), index / 250 % 250, 1 + (index % 250));
}

Swarm::Swarm(EventLoop& loop, Options options)
    : loop_(loop), options_(std::move(options)), password_(crypto::random_secret()) {
  const bool is_local = options_.login.host.starts_with("127.");
  for (size_t index = 0; index < options_.count; ++index) {
    const Client::Options client{options_.login, options_.encoding,
                                 is_local ? loopback_source(index) : ""};
    wire_up(bots_.emplace_back(loop.paced_network(), client, index));
    queue_.emplace_back(Time(), &bots_.back());
  }
  loop.every(StepSchedule::slot, {}, [this] { tick(); });
}

void Swarm::wire_up(Bot& bot) {
  bot.client.world().observe(builtin::position, [this, &bot](Object& object, Vector3, Vector3) {
    if (object.id() != bot.client.arrival().character) ++counts_.updates;
  });
  bot.client.on_correction = [this, &bot](Vector3 position) {
    bot.walker.place(position);
    if (bot.playing) ++counts_.corrections;
  };
  bot.client.on_disconnect = [this, &bot](const wire::Problem& why) {
    if (!std::exchange(bot.playing, false)) return;
    --counts_.playing;
    ++counts_.disconnects;
    counts_.last_problem = why.text();
    queue_.emplace_back(Time::clock::now() + retry_pause, &bot);
  };
}

void Swarm::tick() {
  loop_.poll_paced();
  const Time now = Time::clock::now();
  while (joining_ < most_joining && !queue_.empty() && queue_.front().first <= now) {
    Bot& bot = *queue_.front().second;
    queue_.pop_front();
    join(bot);
  }

  steps_.advance(now, bots_.size(), [&](size_t index) {
    Bot& bot = bots_[index];
    if (!walking_ || !bot.playing) return;
    const Vector3 position = bot.walker.step(bot.client.arrival().width);
    if (on_step) on_step(bot, position);
    bot.client.move(position);
  });
}

void Swarm::join(Bot& bot) {
  ++joining_;
  bot.client.tap = {};
  const std::string name = fmt::format("{}{}", options_.prefix, bot.index + 1);
  const auto in_lobby = [this, &bot, name](const Answer<>& answer) {
    if (!answer) return finish_joining(bot, answer);
    bot.registered = true;
    bot.client.play(name, [this, &bot](const Answer<>& entry) { finish_joining(bot, entry); });
  };

  if (!options_.token_secret.empty()) {
    const WallTime expiry = WallTime::clock::now() + 5min;
    bot.client.log_in_with_token(issue_token(options_.token_secret, "bot:" + name, expiry),
                                 in_lobby);
  } else if (bot.registered) {
    bot.client.log_in(name, password_, in_lobby);
  } else {
    bot.client.create_account(name, password_, in_lobby);
  }
}

void Swarm::finish_joining(Bot& bot, const Answer<>& answer) {
  --joining_;
  if (!answer.problem) {
    bot.playing = true;
    ++counts_.playing;
    if (!std::exchange(bot.has_entered, true)) ++counts_.entered;
    if (on_entered) on_entered(bot);
    return;
  }

  counts_.last_problem = answer.problem->text();
  if (!bot.has_entered && ++bot.failures == most_failures) {
    ++counts_.given_up;
  } else {
    queue_.emplace_back(Time::clock::now() + retry_pause, &bot);
  }
}

}  // namespace throng
