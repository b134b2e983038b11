#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "throng/rules/game.hpp"

namespace throng {

/// A named set of C++ rules. Define one at namespace scope, in a source file of the game's
/// executable; `<Game Rules="NAME"/>` in LogicClass.xml then picks it.
class RuleSet {
 public:
  /// `install` runs once at start-up. `declare` runs before the data is checked, and may add or
  /// extend classes and elements. A reload runs it again, on another thread.
  RuleSet(std::string name, std::function<void(Game&)> install,
          std::function<void(Declarations&)> declare = {});

  RuleSet(const RuleSet&) = delete;
  RuleSet& operator=(const RuleSet&) = delete;

  /// The game data, with what its rule sets declare, checked as a game server needs it.
  static Result<std::unique_ptr<Registry>> load_registry(const std::filesystem::path& data,
                                                         const ScriptFiles& more_scripts = {});

  /// Installs the rule sets that the game's data picks, and then its scripts. Throws an Error if
  /// the data needs a component or a scene type that none defines.
  static void install_all(Game& game);

 private:
  std::function<void(Game&)> install_;
  std::function<void(Declarations&)> declare_;
};

}  // namespace throng
