#pragma once

#include <memory>
#include <vector>

#include "throng/scene/ground.hpp"

namespace throng {

/// Where a walker can go in one kind of scene. Every instance of that kind shares it.
class NavMesh {
 public:
  explicit NavMesh(Ground ground);
  ~NavMesh();

  const Ground& ground() const { return ground_; }

  /// See those of Scene.
  std::vector<Vector3> path(Vector3 from, Vector3 to) const;
  bool is_clear(Vector3 from, Vector3 to) const;
  Vector3 foothold(Vector3 point) const;

 private:
  class Detour;

  Ground ground_;
  std::unique_ptr<Detour> detour_;
};

}  // namespace throng
