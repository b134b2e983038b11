#pragma once

#include "throng/game/test_game.hpp"
#include "throng/rules/gm_commands.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {

/// The probe game's classes with only Lua for rules, and one player, Ann.
struct Scripted {
  Scripted() {
    folder.copy("tests/cluster/data", "config");
    folder.edit("config/LogicClass.xml", "Rules=\"probe\"", "");
  }

  void write(const std::string& file, const std::string& text) const {
    folder.write("config/scripts/" + file, text);
  }

  void start(const std::string& script = {}) {
    write("rules.lua", script);
    played = std::make_unique<TestGame>(folder / "config");
    ann = &played->add_player("Ann");
  }

  /// Why not, if it is refused.
  std::string reload(const std::string& script) const {
    write("rules.lua", script);
    try {
      played->reload();
      return "ok";
    } catch (const Error& error) {
      return error.what();
    }
  }

  /// Runs the body of a function in which Ann is `me`, through a reload and a console command.
  /// Gives what it returns as JSON, or its error.
  std::string run(const std::string& body) const {
    write("zz.lua",
          "game.command('try PLAYER', '', 'admin', function(call) local me = call.object " + body +
              " end)");
    played->reload();
    try {
      return played->game()
          .commands()
          .all()
          .at("try")
          .handler({played->game(), {}, "ops", ann})
          .dump();
    } catch (const Error& error) {
      return error.what();
    }
  }

  std::string get(const char* property) const { return to_string(ann->get(property)); }

  std::string take_failures() const {
    std::string all;
    for (const std::string& line : std::exchange(played->failures, {})) all += line + '\n';
    return all;
  }

  Scratch folder;
  std::unique_ptr<TestGame> played;
  Object* ann = nullptr;
};

}  // namespace throng::test
