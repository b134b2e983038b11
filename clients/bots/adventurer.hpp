#pragma once

#include <deque>

#include "throng/bots/adventurers.hpp"
#include "throng/bots/steering.hpp"

namespace throng {

/// One of the Adventurers. On arriving in a scene it makes a list of errands, each of which is to
/// walk up to something and act on it.
class Adventurer {
 public:
  Adventurer(Swarm::Bot& bot, Adventurers::Deeds& deeds);

  /// Ten times a second.
  void take_turn();

 private:
  struct Errand {
    std::function<bool(const Object&)> wants;  ///< Empty for a stroll.

    /// Says whether the errand is done. If not, it is called again after a cooldown.
    bool (Adventurer::*act)(Object& target) = nullptr;
  };

  void plan(const std::string& scene);
  void plan_hunt(size_t kills);
  void finish_errand();
  Object* nearest(const std::function<bool(const Object&)>& wants) const;
  void walk_towards(Vector3 goal);
  void stroll();
  void roam();

  bool shop(Object& merchant);
  bool haggle(Object& player);
  bool fight(Object& monster);
  bool pick_up(Object& loot);
  bool pass_through(Object& portal);

  Object& self() const { return *bot_.client.player(); }
  bool owns(const std::string& item) const;
  bool chance(double share) { return std::bernoulli_distribution(share)(random_); }
  void buy_and_use(const std::string& item);
  OnAnswer<> counting(uint64_t& deed);

  Swarm::Bot& bot_;
  Adventurers::Deeds& deeds_;
  std::minstd_rand random_;
  Steering steering_;
  std::deque<Errand> errands_;
  Handle target_;
  Vector3 horizon_;  ///< Where it strolls, or looks for what it cannot see.
  int turns_spent_ = 0;
  int turns_to_wait_ = 0;
  bool comes_from_crypt_ = false;
};

}  // namespace throng
