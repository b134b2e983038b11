#include "throng/scene/walk.hpp"

#include <numbers>

#include "throng/scene/scene.hpp"

namespace throng {

void Walk::begin(Vector3 goal, float pace) {
  left_at_ = object().get(builtin::position);
  pace_ = pace;
  corners_ = scene().path(left_at_, goal);
  std::ranges::reverse(corners_);
  wake();
}

void Walk::stop() {
  corners_.clear();
  sleep();
}

void Walk::update(Seconds elapsed) {
  // If something else has moved it, the rest of the path may lead through a wall.
  Object& walker = object();
  if (!under_way() || walker.get(builtin::position) != left_at_) return stop();

  const Vector3 start = left_at_;
  auto stride = static_cast<float>(walker.get(builtin::speed) * elapsed.count()) * pace_;
  while (under_way() && stride > 0) {
    const float leg = distance(left_at_, corners_.back());
    left_at_ =
        leg > stride ? left_at_ + (corners_.back() - left_at_) * (stride / leg) : corners_.back();
    if (leg <= stride) corners_.pop_back();
    stride -= leg;
  }

  const Vector3 step = left_at_ - start;
  walker.set(builtin::position, left_at_, "walk");
  if (step == Vector3{} || !walker.has(builtin::rotation)) return;
  const float degrees = std::atan2(step.x, step.z) * 180 / std::numbers::pi_v<float>;
  walker.set(builtin::rotation, {0, std::round(degrees), 0}, "walk");
}

}  // namespace throng
