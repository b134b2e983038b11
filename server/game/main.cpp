#include "throng/game/game_service.hpp"
#include "throng/game/rules.hpp"
#include "throng/runtime/process.hpp"

// In the library, so that a game's executable is its rules and nothing else.
int main(int argc, char** argv) {
  using namespace throng;
  return run_process("game", "Throng's game server: scenes, objects, rules and saving.", argc, argv,
                     [](Host& host, const Settings& settings) {
                       return std::make_unique<GameService>(
                           host, settings, Stores::from(settings).or_throw(),
                           [&settings] { return RuleSet::load_registry(settings.config_folder); },
                           RuleSet::install_all);
                     });
}
