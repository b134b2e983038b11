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

}  // namespace throng
