#pragma once

#include "throng/rules/game.hpp"

namespace demo {

/// Strolls to a random spot near where the object started, rests, and does it again.
class Wander : public throng::Component {
 public:
  using Family = Wander;

  explicit Wander(throng::Game& game) : game_(game) {}

  void init() override;
  void clear() override { game_.cancel(next_thought_); }

 protected:
  /// Decides what to do, and says how long it will be until it next needs to.
  virtual throng::Duration think();
  void think_after(throng::Duration delay);

  throng::Game& game_;
  throng::Vector3 home_;

 private:
  throng::TimerId next_thought_{};
  throng::Time rests_until_;
};

}  // namespace demo
