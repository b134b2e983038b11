#pragma once

#include <algorithm>

#include "throng/core/time.hpp"

namespace throng {

/// How fast an Allowance refills, and how much of it can be saved up.
struct Rate {
  double per_second = 0;
  double burst = 0;
};

/// A budget that refills with time: messages, uploads, metres walked. It starts full.
class Allowance {
 public:
  /// Takes `amount` if that much is there, and otherwise takes nothing.
  [[nodiscard]] bool spend(double amount, Rate rate, Time now) {
    refill(rate, now);
    if (spent_ + amount > rate.burst) return false;

    spent_ += amount;
    return true;
  }

  void refund(double amount) { spent_ -= amount; }

  bool is_full(Rate rate, Time now) {
    refill(rate, now);
    return spent_ == 0;
  }

 private:
  void refill(Rate rate, Time now) {
    spent_ = std::max(0.0, spent_ - (Seconds(now - updated_).count() * rate.per_second));
    updated_ = now;
  }

  double spent_ = 0;
  Time updated_;
};

}  // namespace throng
