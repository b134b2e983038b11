#pragma once

#include <chrono>

namespace throng {

/// A moment on a clock that never steps. Timers, leases and rates use only this.
using Time = std::chrono::steady_clock::time_point;
using Duration = std::chrono::steady_clock::duration;
using Seconds = std::chrono::duration<double>;

/// The calendar, for deadlines that another machine must understand.
using WallTime = std::chrono::system_clock::time_point;

using namespace std::chrono_literals;

inline int64_t unix_ms(WallTime time) {
  return time.time_since_epoch() / 1ms;
}

inline WallTime from_unix_ms(int64_t milliseconds) {
  return WallTime(milliseconds * 1ms);
}

}  // namespace throng
