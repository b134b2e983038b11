#pragma once

#include <functional>

#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>

#include "throng/core/guard.hpp"
#include "throng/core/time.hpp"

namespace throng {

enum class TimerId : uint64_t {};

/// Calls functions later, in order of their deadlines. It reads no clock: time comes from
/// `advance`. A waiting timer costs nothing per tick.
class Timers {
 public:
  Timers(Time now, const Guard& guard) : now_(now), guard_(guard) {}

  Time now() const { return now_; }

  /// Runs `action` after `delay` and then, unless `period` is zero, once each period. It stops
  /// when its `owner`, which may be null, is destroyed.
  TimerId start(Duration delay, Duration period, const Object* owner, std::function<void()> action);

  /// Does nothing if the timer has ended.
  void cancel(TimerId id);
  void cancel_all_of(const Object& owner);

  /// Runs what is due, each timer at most once: periods missed in a stall are skipped, not made
  /// up in a burst.
  void advance(Time now);

  size_t size() const { return timers_.size(); }

 private:
  struct Timer {
    Time due;
    Duration period;
    const Object* owner;
    std::function<void()> action;
  };

  void fire(TimerId id);

  Time now_;
  const Guard& guard_;
  uint64_t last_id_ = 0;
  absl::flat_hash_map<TimerId, Timer> timers_;
  absl::btree_set<std::pair<Time, TimerId>> by_deadline_;
  absl::btree_set<std::pair<uint32_t, TimerId>> by_owner_;
};

}  // namespace throng
