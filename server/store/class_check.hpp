#pragma once

#include "throng/core/registry.hpp"
#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/ownership.hpp"

namespace throng {

/// A game's first use of the database: it migrates the stored data to the game's classes, waiting
/// while other games are in the way. Until it has passed, the game must load nothing.
class ClassCheck {
 public:
  /// `lane` carries the game's batches, so that revoking the game also ends a stalled migration.
  ClassCheck(Host& host, Lane<Sql>& lane, const Registry& registry, ownership::GameId game)
      : host_(host), lane_(lane), registry_(registry), game_(game) {}

  /// Call once the game is enrolled.
  void tick();

  bool passed() const { return passed_; }

  /// Whether these classes would lose stored data. The log says how.
  bool failed() const { return failed_; }

 private:
  Host& host_;
  Lane<Sql>& lane_;
  const Registry& registry_;
  ownership::GameId game_;
  bool passed_ = false;
  bool failed_ = false;
  Time next_try_;
  log::Waiting waiting_{"its classes to be let in"};
};

}  // namespace throng
