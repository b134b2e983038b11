#pragma once

#include <cstdint>
#include <string>

namespace throng::sim {

struct Verdict {
  std::string breach;  ///< Empty if every promise was kept.
  std::string log;
  size_t digest = 0;  ///< Of all traffic. One seed always gives the same.
  uint64_t faults = 0;
  uint64_t deeds = 0;
  uint64_t commits = 0;
  uint64_t ambiguous_commits = 0;
  uint64_t resumes = 0;
};

/// Plays the bank game on a realm of the seed's shape, under the seed's faults. Then the faults
/// end, and everyone must come back, get their mail and see what is really there. Last, the
/// realm must shut down cleanly.
Verdict run_trial(uint64_t seed);

}  // namespace throng::sim
