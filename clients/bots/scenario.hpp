#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace throng {

/// What a Swarm does besides walking.
class Scenario {
 public:
  using Tally = std::vector<std::pair<std::string, uint64_t>>;

  Scenario() = default;
  Scenario(const Scenario&) = delete;
  virtual ~Scenario() = default;

  /// How often each thing has happened.
  virtual Tally tally() const = 0;

  /// Whether it has caught the server out.
  virtual bool found_fault() const { return false; }
};

}  // namespace throng
