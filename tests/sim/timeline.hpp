#pragma once

#include <functional>
#include <map>
#include <random>

#include "throng/core/time.hpp"

namespace throng::sim {

/// The simulation's only clock and only source of chance. Events run in order of time, then of
/// scheduling, so one seed always gives one history.
class Timeline {
 public:
  explicit Timeline(uint64_t seed) : random_(seed) {}

  Time now() const { return now_; }
  Seconds elapsed() const { return now_ - start; }

  // These avoid the standard distributions, whose results differ between libraries.

  uint64_t random() { return random_(); }
  uint64_t below(uint64_t limit) { return random_() % limit; }
  bool chance(double share) { return static_cast<double>(below(1'000'000)) < share * 1e6; }
  Duration between(Duration least, Duration most) {
    return least + Duration(below((most - least).count() + 1));
  }

  template <class Range>
  auto& pick(Range& range) {
    return range[below(std::size(range))];
  }

  void at(Time time, std::function<void()> event) {
    events_.emplace(std::max(time, now_), std::move(event));
  }
  void after(Duration delay, std::function<void()> event) { at(now_ + delay, std::move(event)); }

  /// Runs events until `done` holds or `timeout` has passed, and says whether it held. `done` is
  /// asked once in each simulated millisecond in which something happens.
  bool run_until(const std::function<bool()>& done, Duration timeout) {
    const Time deadline = now_ + timeout;
    while (!done()) {
      if (now_ >= deadline) return false;
      const Time next = events_.empty() ? deadline : events_.begin()->first;
      run_for(std::min(next + 1ms, deadline) - now_);
    }
    return true;
  }

  void run_for(Duration duration) {
    const Time end = now_ + duration;
    while (!events_.empty() && events_.begin()->first <= end) {
      const auto event = events_.extract(events_.begin());
      now_ = event.key();
      event.mapped()();
    }
    now_ = end;
  }

 private:
  static constexpr Time start{1000h};

  Time now_ = start;
  std::mt19937_64 random_;
  std::multimap<Time, std::function<void()>> events_;
};

}  // namespace throng::sim
