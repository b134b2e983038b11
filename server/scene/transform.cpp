#include "throng/scene/transform.hpp"

#include <numbers>

namespace throng {
namespace {

/// Turns the point (from, to) so that a positive angle takes the first axis towards the second.
void turn(float& from, float& to, float degrees) {
  if (degrees == 0) return;
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  const float turned_from = (from * std::cos(angle)) - (to * std::sin(angle));
  to = (from * std::sin(angle)) + (to * std::cos(angle));
  from = turned_from;
}

}  // namespace

void Transform::set_world_position(Vector3 position) const {
  Object* parent = object_->parent();
  set_position(parent ? Transform(*parent).to_local(position) : position);
}

Vector3 Transform::to_world(Vector3 local) const {
  const Vector3 angles = rotation();
  turn(local.x, local.y, angles.z);
  turn(local.y, local.z, angles.x);
  turn(local.z, local.x, angles.y);

  const Vector3 in_parent = local + position();
  return object_->parent() ? Transform(*object_->parent()).to_world(in_parent) : in_parent;
}

Vector3 Transform::to_local(Vector3 world) const {
  const Vector3 in_parent =
      object_->parent() ? Transform(*object_->parent()).to_local(world) : world;

  Vector3 local = in_parent - position();
  const Vector3 angles = rotation();
  turn(local.z, local.x, -angles.y);
  turn(local.y, local.z, -angles.x);
  turn(local.x, local.y, -angles.z);
  return local;
}

}  // namespace throng
