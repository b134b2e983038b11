#pragma once

#include <vector>

#include "throng/core/object.hpp"

namespace throng {

/// Gets a bot round the Solid objects that it can see, by heading for their corners.
class Steering {
 public:
  /// For each object that enters or leaves the bot's view.
  void see(const Object& object);
  void forget(const Object& object);

  /// Where to be after a step of at most `stride`.
  Vector3 step(Vector3 from, Vector3 goal, float stride) const;

 private:
  struct Obstacle {
    bool contains(Vector3 point) const;
    bool lies_between(Vector3 from, Vector3 to) const;
    Vector3 best_corner(Vector3 from, Vector3 goal) const;

    ObjectId id;
    Vector3 centre;
    Vector3 reach;  ///< Half of its size, and room to pass.
  };

  std::vector<Obstacle> obstacles_;
};

}  // namespace throng
