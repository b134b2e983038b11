#pragma once

#include <string>

#include <absl/container/flat_hash_map.h>

#include "throng/core/allowance.hpp"

namespace throng {

/// An Allowance for each of many keys, such as addresses. Only keys that have spent some of theirs
/// are remembered.
class Throttle {
 public:
  explicit Throttle(Rate rate) : rate_(rate) {}

  [[nodiscard]] bool spend(const std::string& key, Time now) {
    if (now >= next_sweep_) {
      next_sweep_ = now + 10s;
      absl::erase_if(spent_, [&](auto& entry) { return entry.second.is_full(rate_, now); });
    }
    return spent_[key].spend(1, rate_, now);
  }

  void refund(const std::string& key) { spent_[key].refund(1); }

 private:
  Rate rate_;
  absl::flat_hash_map<std::string, Allowance> spent_;
  Time next_sweep_;
};

}  // namespace throng
