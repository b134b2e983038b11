#include "throng/game/lua_tests.hpp"

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/game/test_game.hpp"
#include "throng/rules/gm_commands.hpp"

namespace throng {
namespace {

/// Each test becomes a console command, which is how C++ finds and calls it.
constexpr const char* test_library = R"(
  local count = 0
  function test(name, body)
    count = count + 1
    game.command(("test-%05d"):format(count), name, "admin", function()
      local passed, problem = pcall(body)
      if not passed then error(tostring(problem), 0) end
    end)
  end
  function add_player(name) return game.call("add_player", name) end
  function remove_player(player) game.call("remove_player", player) end
  function pass(seconds) game.call("pass", seconds) end
  function expect(actual, wanted)
    if actual ~= wanted then error(("expected %s, not %s"):format(wanted, actual), 2) end
  end
  function refusal(body, ...)
    local passed, problem = pcall(body, ...)
    if passed then error("it was not refused", 2) end
    if type(problem) == "string" then error(problem, 0) end
    return tostring(problem)
  end)";

/// Their names sort after those of the game's own scripts.
ScriptFiles read_tests(const std::filesystem::path& folder) {
  ScriptFiles files{{"~library.lua", test_library}};
  for (const auto& path : files_under(folder).or_throw()) {
    if (path.extension() != ".lua") continue;
    const auto text = read_text_file(path);
    if (!text) throw Error("{} {}", path.string(), text.error());
    files["~tests/" + path.lexically_relative(folder).string()] = *text;
  }
  return files;
}

/// Returns why it failed, or nothing.
std::string run_test(TestGame& played, const std::string& command) {
  Game& game = played.game();
  game.script_time = 1min;
  game.expose("add_player", [&](const std::string& name) { return &played.add_player(name); });
  game.expose("remove_player", [&](Object& player) { played.remove_player(player); });
  game.expose("pass",
              [&](double seconds) { played.pass(duration_cast<Duration>(Seconds(seconds))); });
  try {
    game.commands().all().at(command).handler({game});
  } catch (const Error& error) {
    return error.what();
  }
  return played.failures.empty() ? "" : played.failures.front();
}

}  // namespace

bool run_lua_tests(const std::filesystem::path& data, const std::filesystem::path& folder) {
  const ScriptFiles tests = read_tests(folder);
  TestGame listed(data, tests);
  size_t passed = 0;
  size_t failed = 0;
  for (const auto& [command, entry] : listed.game().commands().all()) {
    if (!command.starts_with("test-")) continue;

    TestGame played(data, tests);
    std::string why = run_test(played, command);
    constexpr std::string_view prefix = "scripts/~tests";
    if (why.starts_with(prefix)) why.replace(0, prefix.size(), folder.string());
    ++(why.empty() ? passed : failed);
    fmt::print("{} {}\n", why.empty() ? "ok    " : "FAILED", printable(entry.command.summary()));
    if (!why.empty()) fmt::print("       {}\n", printable(why));
  }

  if (passed + failed == 0)
    throw Error("no .lua file in {} calls test(NAME, FUNCTION)", folder.string());
  fmt::print("passed: {}, failed: {}\n", passed, failed);
  return failed == 0;
}

}  // namespace throng
