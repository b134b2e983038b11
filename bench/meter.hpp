#pragma once

#include <vector>

#include <sys/types.h>

#include "throng/core/time.hpp"

namespace throng::bench {

/// Measures some processes' CPU time, user plus system, from its construction on.
class Meter {
 public:
  /// A login server's only low-priority threads are those that hash passwords.
  enum class Threads : uint8_t { All, LowPriority };

  explicit Meter(std::vector<pid_t> processes, Threads threads = Threads::All);

  Seconds elapsed() const { return Time::clock::now() - start_; }

  /// As a share of one core.
  double cpu_share() const { return (cpu_time() - cpu_at_start_) / elapsed(); }
  double resident_mb() const;

 private:
  Seconds cpu_time() const;

  std::vector<pid_t> processes_;
  Threads threads_;
  Time start_ = Time::clock::now();
  Seconds cpu_at_start_ = cpu_time();
};

/// The value that that share of them lie below. It reorders them.
double percentile(std::vector<float>& values, double share);

}  // namespace throng::bench
