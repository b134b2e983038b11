#pragma once

#include "throng/bots/swarm.hpp"

namespace throng::test {

/// Clients that enter, and from then on walk about without ever reading. They ask for the named
/// encoding, which fills their sockets soonest.
class DeafCrowd {
 public:
  explicit DeafCrowd(Swarm::Options options) : swarm_(loop_, deafen(std::move(options))) {
    swarm_.set_walking(false);
    loop_.run_until([&] { return swarm_.settled(); }, 2min);
  }

  size_t entered() const { return swarm_.counts().entered; }

  /// Call ten times a second. Their own loop never runs again, so nothing is read.
  void step() {
    for (Swarm::Bot& bot : swarm_.bots())
      bot.client.move(bot.walker.step(bot.client.arrival().width));
  }

 private:
  static Swarm::Options deafen(Swarm::Options options) {
    options.prefix = "Deaf";
    options.encoding = wire::NAMED;
    return options;
  }

  EventLoop loop_;
  Swarm swarm_;
};

}  // namespace throng::test
