#pragma once

#include <deque>
#include <map>
#include <set>

#include "throng/rules/game.hpp"
#include "throng/runtime/peers.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// Asks another game, through world, to let go of a root.
void ask_to_release(Peers& peers, ownership::GameId owner, ObjectId root);

/// Brings persistent objects to the rules that want to visit them. A named object, such as a
/// guild, then stays until it has been idle for a minute or another game asks for it. A character
/// or a scene's state that was not in play is released straight after its visit.
class Residents {
 public:
  Residents(Host& host, Peers& peers, Keeper& keeper, Game& game)
      : host_(host), peers_(peers), keeper_(keeper), game_(game) {}

  /// Never runs `use` inside this call.
  void visit(Visit visit);

  /// Claims a named object so that it gets its mail, unless another game is quicker.
  void wake(ObjectId id);

  /// Notes that a resident is in use.
  void touch(ObjectId id);

  /// Does nothing unless it is a resident.
  void let_go(ObjectId id);

  /// Another game wants a root that the database says is this one's.
  void on_evict(const wire::Evict& evict);

  /// Another game will not give that root up.
  void on_kept(ObjectId id);

  /// From now on nothing stays after its visit.
  void close() { closed_ = true; }
  bool empty() const { return errands_.empty() && residents_.empty(); }

  void tick();

 private:
  struct Errands {
    std::deque<std::pair<Visit, Time>> visits;  ///< Each with when it was asked for.
    bool claiming = false;
    Time next_claim;
    Time left_queue;  ///< Time spent in the queue is not held against a visit.
  };

  Errands& errands_for(ObjectId id);

  /// Returns false if it has joined the queue for claims.
  bool advance(ObjectId id, Errands& errands);
  void on_claimed(ObjectId id, const Keeper::Claimed& claimed);
  void serve(ObjectId id, Errands& errands, bool is_new);
  Visit take_first(Errands& errands);
  void fail(const Visit& visit, const std::string& why);

  Host& host_;
  Peers& peers_;
  Keeper& keeper_;
  Game& game_;
  std::map<ObjectId, Errands> errands_;
  std::set<ObjectId> active_;   ///< Each tick looks at these errands...
  std::deque<ObjectId> queue_;  ///< ...while the rest wait their turn to claim.
  size_t waiting_ = 0;
  size_t claiming_ = 0;
  log::Waiting failures_{"a persistent object to load"};
  std::map<ObjectId, Time> residents_;  ///< Each with when it was last used.
  Time next_eviction_;
  bool closed_ = false;
};

}  // namespace throng
