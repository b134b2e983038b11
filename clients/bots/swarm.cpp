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
                                 is_local ? loopback_source(index) : "", options_.tls};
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
    const bool has_arrived =
        std::exchange(bot.scene, bot.client.arrival().scene) != bot.client.arrival().scene;
    if (!bot.playing || has_arrived) return;
    ++counts_.corrections;
    bot.walker.turn_aside();
  };

  const auto note_loss = [this, &bot](const wire::Problem& why) {
    counts_.disconnects += bot.playing ? 1 : 0;
    counts_.last_problem = why.text();
    set_playing(bot, false);
  };
  bot.client.on_interrupted = [&bot, note_loss](const wire::Problem& why) {
    note_loss(why);
    bot.interrupted = true;
  };
  bot.client.on_resumed = [this, &bot] {
    ++counts_.resumes;
    set_playing(bot, true);
  };
  bot.client.on_disconnect = [this, &bot, note_loss](const wire::Problem& why) {
    // In the lobby, the request that failed brings it back.
    if (bot.playing || bot.interrupted) queue_.emplace_back(Time::clock::now() + retry_pause, &bot);
    note_loss(why);
  };
}

void Swarm::set_playing(Bot& bot, bool playing) {
  bot.interrupted = false;
  counts_.playing -= std::exchange(bot.playing, playing) ? 1 : 0;
  counts_.playing += playing ? 1 : 0;
}

std::string Swarm::name_of(size_t index) const {
  return fmt::format("{}{}", options_.prefix, index + 1);
}

void Swarm::log_out(Bot& bot) {
  set_playing(bot, false);
  bot.client.disconnect();
  queue_.emplace_back(Time::clock::now() + retry_pause, &bot);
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
  const std::string name = name_of(bot.index);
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
    set_playing(bot, true);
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
