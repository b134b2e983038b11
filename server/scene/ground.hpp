#pragma once

#include <vector>

#include "throng/core/registry.hpp"

namespace throng {

/// The geometry that a scene's navigation mesh is built from: a flat square at y = 0, and a box for
/// each object in its spawn file that has a `Solid` size.
struct Ground {
  struct Box {
    Vector3 low;
    Vector3 high;

    friend bool operator==(const Box&, const Box&) = default;
  };

  static constexpr float widest = 4096;

  /// Throws an Error if no mesh could be built from it.
  static Ground of(const Registry& registry, const Element& scene);

  friend bool operator==(const Ground&, const Ground&) = default;

  float width = 0;
  std::vector<Box> boxes;
};

}  // namespace throng
