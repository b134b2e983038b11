#include "throng/bots/steering.hpp"

namespace throng {
namespace {

constexpr float clearance = 0.6F;
constexpr float look_ahead = 3;

Vector3 towards(Vector3 from, Vector3 goal, float most) {
  const float left = distance(from, goal);
  return left <= most ? goal : from + (goal - from) * (most / left);
}

}  // namespace

void Steering::see(const Object& object) {
  if (!object.has(builtin::solid)) return;
  obstacles_.push_back({object.id(), object.get(builtin::position),
                        object.get(builtin::solid) * 0.5F + Vector3{clearance, 0, clearance}});
}

void Steering::forget(const Object& object) {
  if (!object.has(builtin::solid)) return;
  std::erase_if(obstacles_, [&](const Obstacle& each) { return each.id == object.id(); });
}

Vector3 Steering::step(Vector3 from, Vector3 goal, float stride) const {
  const Vector3 ahead = towards(from, goal, look_ahead);
  for (const Obstacle& obstacle : obstacles_) {
    if (obstacle.lies_between(from, ahead)) {
      return towards(from, obstacle.best_corner(from, goal), stride);
    }
  }
  return towards(from, goal, stride);
}

bool Steering::Obstacle::contains(Vector3 point) const {
  return std::abs(point.x - centre.x) < reach.x && std::abs(point.z - centre.z) < reach.z;
}

/// They are apart if they are so along x, along z, or across the line.
bool Steering::Obstacle::lies_between(Vector3 from, Vector3 to) const {
  const Vector3 half = (to - from) * 0.5F;
  const Vector3 apart = from + half - centre;
  return std::abs(apart.x) < reach.x + std::abs(half.x) &&
         std::abs(apart.z) < reach.z + std::abs(half.z) &&
         std::abs((apart.x * half.z) - (apart.z * half.x)) <
             (reach.x * std::abs(half.z)) + (reach.z * std::abs(half.x));
}

Vector3 Steering::Obstacle::best_corner(Vector3 from, Vector3 goal) const {
  Vector3 best = goal;
  float shortest = INFINITY;
  for (const float east : {-1.F, 1.F}) {
    for (const float north : {-1.F, 1.F}) {
      const Vector3 corner{centre.x + (east * (reach.x + 0.3F)), 0,
                           centre.z + (north * (reach.z + 0.3F))};
      const bool is_open = contains(from) || !lies_between(from, corner);
      const float way = distance(from, corner) + (contains(from) ? 0 : distance(corner, goal)) +
                        (lies_between(corner, goal) ? reach.x + reach.z : 0);
      if (!is_open || distance(from, corner) < 0.1F || way >= shortest) continue;
      best = corner;
      shortest = way;
    }
  }
  return best;
}

}  // namespace throng
