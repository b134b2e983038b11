#pragma once

#include <vector>

#include "throng/scene/component.hpp"

namespace throng {

/// The component behind Node::walk_to. It sleeps whenever its object is not under way.
class Walk : public Component {
 public:
  void begin(Vector3 goal, float pace);
  void stop();
  bool under_way() const { return !corners_.empty(); }

  void update(Seconds elapsed) override;

 private:
  std::vector<Vector3> corners_;  ///< The next is last.
  Vector3 left_at_;
  float pace_ = 1;
};

}  // namespace throng
