#pragma once

#include "wander.hpp"

namespace demo {

/// A monster's life. It wanders until it sees a player or is struck, chases for as long as that
/// keeps it near home, and after its death comes back there.
class Hunt : public Wander {
 public:
  using Wander::Wander;

  void init() override;
  void clear() override;

  void provoke(throng::Object& attacker);

 private:
  throng::Duration think() override;
  throng::Duration chase(throng::Object& prey);
  throng::Duration lie_dead();
  throng::Object* look_for_prey() const;
  bool can_chase(const throng::Object& player) const;

  throng::Handle prey_;
  throng::Subscription on_death_;
};

}  // namespace demo
