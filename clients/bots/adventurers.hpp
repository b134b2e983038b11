#pragma once

#include "throng/bots/scenario.hpp"
#include "throng/bots/swarm.hpp"

namespace throng {

class Adventurer;

/// Makes a swarm play the whole sample game. Each bot shops, trades and chats in town, hunts and
/// loots in the field, and now and then goes down into the crypt.
class Adventurers : public Scenario {
 public:
  struct Deeds {
    uint64_t blows = 0;
    uint64_t loots = 0;
    uint64_t levels = 0;
    uint64_t purchases = 0;
    uint64_t sales = 0;
    uint64_t uses = 0;
    uint64_t trades = 0;
    uint64_t lines = 0;
    uint64_t dungeons = 0;
    uint64_t failed_rules = 0;
  };

  /// The loop must not run after the Adventurers are destroyed.
  Adventurers(EventLoop& loop, Swarm& swarm);
  ~Adventurers() override;

  const Deeds& deeds() const { return deeds_; }
  Tally tally() const override;
  bool found_fault() const override { return deeds_.failed_rules > 0; }

 private:
  std::vector<std::unique_ptr<Adventurer>> all_;
  StepSchedule turns_;
  Deeds deeds_;
};

}  // namespace throng
