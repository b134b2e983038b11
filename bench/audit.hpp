#pragma once

#include <array>
#include <deque>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "throng/bots/swarm.hpp"

namespace throng::bench {

/// A client that only counts reads this much at a time, against Throng and the floor alike.
inline constexpr size_t lazy_read = 4096;

/// Checks what a sample of the bots receive against what all of them sent. The other bots only
/// count bytes, to stay cheap.
class Audit {
 public:
  struct Totals {
    uint64_t steps = 0;     ///< Sent by all bots.
    uint64_t received = 0;  ///< Updates, by the sample.
    uint64_t missed = 0;    ///< Steps of objects in view that the sample never got.
    uint64_t wrong = 0;     ///< Updates that match no step, and views that are not exact.
    uint64_t sample_bytes = 0;
    uint64_t all_bytes = 0;
    uint64_t view_frames = 0;  ///< Messages with changes, received by the sample.
    std::vector<float> latencies_ms;
  };

  Audit(Swarm& swarm, size_t sample_size);

  size_t sample_size() const { return observers_.size(); }
  void restart() { totals_ = {}; }
  const Totals& totals() const { return totals_; }

  /// Once the bots stand still: waits until nothing more comes, counts what is still missing, and
  /// compares each view with brute force. Throws an Error if anything has been wrong.
  void settle(EventLoop& loop, float view_radius);

 private:
  struct Step {
    Vector3 position;
    Time sent;
  };

  struct Trail {
    Step& operator[](uint64_t number) { return recent[number % recent.size()]; }
    const Step& operator[](uint64_t number) const { return recent[number % recent.size()]; }

    uint64_t count = 0;  ///< Of all steps, which are numbered from 1.
    std::array<Step, 128> recent;
  };

  /// An object in an observer's copy.
  struct Seen {
    const Trail* trail = nullptr;  ///< Null until it is known to be a bot.
    uint64_t last_step = 0;
  };

  struct Observer {
    Swarm::Bot* bot;
    std::vector<Seen> seen;  ///< By Object::index.
  };

  void watch(Observer& observer);
  void on_update(Observer& observer, const Object& object, Vector3 position);
  const Trail* trail_of(const Object& object) const;
  static uint64_t find_step(const Trail& trail, Vector3 position, uint64_t after);

  Swarm& swarm_;
  std::vector<Trail> trails_;
  absl::flat_hash_map<ObjectId, size_t> bot_of_;
  std::deque<Observer> observers_;
  Totals totals_;
};

}  // namespace throng::bench
