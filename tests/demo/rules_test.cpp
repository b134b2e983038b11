#include "throng/game/lua_tests.hpp"

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

TEST_CASE("the sample game passes its tests in Lua") {
  CHECK(run_lua_tests(source_folder() / "config", source_folder() / "tests/demo"));
}

TEST_CASE("a test in Lua fails on a wrong value, a missing refusal and a fault in a timer") {
  const Scratch folder;
  folder.write("tests/a.lua", R"(test("sums", function()
    expect(1 + 1, 3)
  end)
  test("refuses", function() refusal(function() end) end)
  function blow_up() error("bang") end
  test("waits", function() game.after(1, blow_up) pass(2) end)
  test("passes", function() expect(add_player("Ann").Gold, require "tests.purse") end))");
  folder.write("tests/purse.lua", "return 100");

  const Ran ran =
      run_throng({"test", folder / "tests", "--config", source_folder() / "starter/config"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, says("tests/a.lua:2: expected 3, not 2") && says("it was not refused") &&
                             says("bang") && says("passed: 1, failed: 3"));
}

}  // namespace
}  // namespace throng::test
