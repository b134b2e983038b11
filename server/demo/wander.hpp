#pragma once

#include "throng/rules/game.hpp"

namespace demo {

/// Strolls to a random spot near where the object started, rests, and does it again.
class Wander : public throng::Component {
 public:
  explicit Wander(throng::Game& game) : game_(game) {}

  void init() override;
  void update(throng::Seconds elapsed) override;
  void clear() override { game_.cancel(rest_); }

 private:
  void rest();

  throng::Game& game_;
  throng::Vector3 home_;
  throng::Vector3 goal_;
  throng::TimerId rest_{};
};

}  // namespace demo
