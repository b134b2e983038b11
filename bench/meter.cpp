#include "meter.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <sched.h>
#include <unistd.h>

#include "throng/core/error.hpp"

namespace throng::bench {

namespace {

Seconds low_priority_time(pid_t process) {
  Seconds total{};
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    int64_t nanoseconds = 0;
    std::ifstream(thread.path() / "schedstat") >> nanoseconds;
    const bool is_low = sched_getscheduler(std::stoi(thread.path().filename())) == SCHED_IDLE;
    if (is_low) total += std::chrono::nanoseconds(nanoseconds);
  }
  return total;
}

}  // namespace

Meter::Meter(std::vector<pid_t> processes, Threads threads)
    : processes_(std::move(processes)), threads_(threads) {}

// The scheduler's own clock: /proc/PID/stat samples at 100 Hz, which a 20 Hz tick would fool.
Seconds Meter::cpu_time() const {
  Seconds total{};
  for (const pid_t process : processes_) {
    clockid_t clock = 0;
    timespec used{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
      throw Error("process {} ended during the benchmark", process);
    }
    const Seconds all = std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
    total += threads_ == Threads::All ? all : low_priority_time(process);
  }
  return total;
}

double Meter::resident_mb() const {
  double pages = 0;
  for (const pid_t process : processes_) {
    double mapped = 0;
    double resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped >> resident;
    pages += resident;
  }
  return pages * getpagesize() / 1e6;
}

double percentile(std::vector<float>& values, double share) {
  if (values.empty()) return 0;
  const auto nth =
      values.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

}  // namespace throng::bench
