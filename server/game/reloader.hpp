#pragma once

#include "throng/rules/game.hpp"
#include "throng/runtime/lane.hpp"
#include "throng/runtime/peers.hpp"

namespace throng {

/// Reads the game data as it is now. It may be called on any thread.
using LoadRegistry = std::function<Result<std::unique_ptr<Registry>>()>;

/// Throws an Error if `next` has other classes or another <Game>, which cannot be reloaded.
void check_only_elements_differ(const Registry& live, const Registry& next);

/// A game's side of the console's `reload`. It reads and checks the data on a worker, and holds it
/// until world says that every game has done the same.
class Reloader {
 public:
  Reloader(Host& host, Peers& peers, Game& game, Registry& registry, LoadRegistry load);

  /// Hears that the elements have changed.
  std::function<void()> on_applied;

  void take(const wire::Reload& order);
  void describe(wire::Status& status) const;

 private:
  struct Candidate {
    std::shared_ptr<const Registry> registry;
    wire::ReloadAnswer summary;
    std::set<std::string> removed;
  };

  static Candidate compare(const Registry& live, std::shared_ptr<const Registry> next);
  void check(uint64_t number);
  void check_none_is_needed(std::set<std::string> removed);
  std::function<void()> prepare(const Candidate& candidate);
  void answer(uint64_t number, wire::ReloadAnswer summary);

  Peers& peers_;
  Game& game_;
  Registry& registry_;
  uint64_t checking_ = 0;
  uint64_t applied_ = 0;
  std::function<void()> apply_;  ///< Once a reload has passed its check.
  Lane<LoadRegistry> lane_;
};

}  // namespace throng
