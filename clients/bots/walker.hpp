#pragma once

#include <cmath>
#include <random>

#include "throng/core/time.hpp"
#include "throng/core/vector.hpp"

namespace throng {

/// A walk at 5 m/s in ten steps a second: straight on over rolling ground, and turning back at the
/// edges. Each step changes all three coordinates, and a crowd of walkers stays evenly spread.
class Walker {
 public:
  static constexpr Duration step_period = 100ms;

  explicit Walker(uint64_t seed) {
    std::mt19937_64 random(seed);
    const float heading = std::uniform_real_distribution(0.1F, 1.47F)(random);
    stride_ = {std::cos(heading) * over_ground * (random() % 2 == 0 ? 1.F : -1.F), climb,
               std::sin(heading) * over_ground * (random() % 2 == 0 ? 1.F : -1.F)};
  }

  Vector3 position() const { return position_; }
  void place(Vector3 position) { position_ = position; }

  /// After meeting a wall.
  void turn_aside() { stride_ = {-stride_.z, stride_.y, stride_.x}; }

  /// Stays inside a square of that side around the origin.
  Vector3 step(float width) {
    turn_back(position_.x, stride_.x, width / 2);
    turn_back(position_.y, stride_.y, 1);
    turn_back(position_.z, stride_.z, width / 2);
    return position_ = position_ + stride_;
  }

 private:
  static constexpr float climb = 0.14F;
  static constexpr float over_ground = 0.48F;

  static void turn_back(float at, float& stride, float edge) {
    if (std::abs(at + stride) > edge) stride = std::copysign(stride, -at);
  }

  Vector3 position_;
  Vector3 stride_;
};

/// Spreads many walkers' steps evenly over each period, as real clients' would be.
class StepSchedule {
 public:
  static constexpr Duration slot = 2ms;

  /// Calls `step(index)` for each of `count` walkers whose turn has come since the last call.
  template <class Step>
  void advance(Time now, size_t count, Step step) {
    constexpr int64_t slots = Walker::step_period / slot;
    const int64_t current = now.time_since_epoch() / slot;
    for (next_ = std::max(next_, current - slots + 1); next_ <= current; ++next_) {
      for (size_t index = next_ % slots; index < count; index += slots) step(index);
    }
  }

 private:
  int64_t next_ = 0;
};

}  // namespace throng
