#pragma once

#include <random>

#include "throng/bots/scenario.hpp"
#include "throng/bots/swarm.hpp"

namespace throng {

/// Makes a swarm play the sample game's market: bots stand still, and buy and sell bread to those
/// in sight. Whenever a bot gets its character back, it checks that all it was shown still stands.
class Traders : public Scenario {
 public:
  struct Options {
    double offers_per_second = 2;  ///< For each bot.
    bool roams = true;             ///< Whether bots also travel, mail gifts and log out.
  };

  struct Counts {
    uint64_t trades = 0;
    uint64_t gifts = 0;
    uint64_t checks = 0;
    uint64_t rollbacks = 0;  ///< Checks that found a trade gone.
  };

  /// The loop must not run after the Traders are destroyed.
  Traders(EventLoop& loop, Swarm& swarm, Options options);

  const Counts& counts() const { return counts_; }
  Tally tally() const override {
    return {{"trades", counts_.trades}, {"gifts", counts_.gifts}, {"rollbacks", counts_.rollbacks}};
  }
  bool found_fault() const override { return counts_.rollbacks > 0; }
  void set_trading(bool trading) { trading_ = trading; }

 private:
  struct Wealth {
    int64_t trades = 0;
    int64_t gold = 0;
  };

  static Wealth wealth_of(const Object& player);
  void wire_up(Swarm::Bot& bot);
  void check(const Wealth& shown, const Wealth& found);
  void take_turn(Swarm::Bot& bot);
  void offer(Swarm::Bot& bot);
  void roam(Swarm::Bot& bot);
  bool chance(double share) { return std::bernoulli_distribution(share)(random_); }

  Swarm& swarm_;
  Options options_;
  std::vector<Wealth> last_shown_;  ///< By Bot::index.
  std::mt19937_64 random_{1};
  StepSchedule turns_;
  bool trading_ = true;
  Counts counts_;
};

}  // namespace throng
