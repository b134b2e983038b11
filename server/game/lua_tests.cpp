#include "throng/game/lua_tests.hpp"

#include <absl/strings/str_replace.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/game/test_game.hpp"
#include "throng/rules/gm_commands.hpp"

namespace throng {
namespace {

/// Each test becomes a console command, which is how C++ finds and calls it.
constexpr const char* test_library = R"(
  local count = 0
  local function shown(value)
    return type(value) == "string" and ("%q"):format(value) or tostring(value)
  end
  local function driver(name)
    return function(...)
      local passed, outcome = pcall(game.call, name, ...)
      if passed then return outcome end
      if outcome:find("being loaded") then outcome = "call it inside a test" end
      error(name .. ": " .. outcome, 2)
    end
  end

  local require_script = require
  function require(name)
    return require_script((name:gsub("^tests%.", "~tests.")))
  end

  add_player, remove_player, pass = driver "add_player", driver "remove_player", driver "pass"

  function test(name, body)
    count = count + 1
    game.command(("lua-test-number-%05d"):format(count), name, "admin", function()
      local passed, problem = pcall(body)
      if passed then return end
      error(type(problem) == "string" and problem or "refused: " .. tostring(problem), 0)
    end)
  end
  function expect(actual, wanted)
    if actual ~= wanted then error("expected " .. shown(wanted) .. ", not " .. shown(actual), 2) end
  end
  function refusal(body, ...)
    local passed, problem = pcall(body, ...)
    if passed then error("it was not refused", 2) end
    if type(problem) == "string" then error(problem, 0) end
    return tostring(problem)
  end)";

/// Tests are loaded as scripts, under names that sort after the game's own.
constexpr const char* test_prefix = "~tests/";

std::filesystem::path folder_of(const std::filesystem::path& place) {
  return is_file(place) ? place.parent_path() : place;
}

std::string with_real_paths(const std::string& text, const std::filesystem::path& place) {
  return absl::StrReplaceAll(
      text, {{std::string("scripts/") + test_prefix, (folder_of(place) / "").string()}});
}

ScriptFiles read_tests(const std::filesystem::path& place) {
  ScriptFiles files{{"~library.lua", test_library}};
  for (const auto& path : is_file(place) ? std::vector{place} : files_under(place).or_throw()) {
    if (!has_ending(path.native(), ".lua")) continue;
    const auto text = read_text_file(path);
    if (!text) throw Error("{} {}", path.string(), text.error());
    files[test_prefix + path.lexically_relative(folder_of(place)).string()] = *text;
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
  std::optional<TestGame> listed;
  try {
    listed.emplace(data, tests);
  } catch (const Error& error) {
    throw Error("{}", with_real_paths(error.what(), folder));
  }

  size_t passed = 0;
  size_t failed = 0;
  for (const auto& [command, entry] : listed->game().commands().all()) {
    if (!command.starts_with("lua-test-number-")) continue;

    TestGame played(data, tests);
    const std::string why = with_real_paths(run_test(played, command), folder);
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
