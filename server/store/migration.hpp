#pragma once

#include "throng/core/registry.hpp"
#include "throng/store/ownership.hpp"

namespace throng {

/// What a game's classes do, or would do, to the stored data.
struct Migration {
  enum class Mode : uint8_t {
    DryRun,
    Safe,     ///< Writes nothing unless nothing is lost.
    Discard,  ///< Deletes the values that do not fit.
  };

  /// Brings the database in line with the classes, all at once or not at all. If `game` is not 0,
  /// it is then listed as one that runs them. It may be repeated after an SqlError.
  static Migration run(Sql& sql, const Registry& registry, Mode mode, ownership::GameId game = 0);

  std::vector<std::string> effects;
  std::vector<std::string> losses;    ///< Stored values that do not fit.
  std::vector<std::string> refusals;  ///< What no discarding mends.
  std::string waits_for;              ///< Why it cannot be done yet, though it may be later.
  bool done = false;
};

}  // namespace throng
