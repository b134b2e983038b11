#include "throng/game/rules.hpp"

#include "script/scripted.hpp"
#include "support/programs.hpp"

namespace throng::test {
namespace {

std::string rewarding(int gold) {
  return fmt::format(R"(
    game.observe("Player.Births", function(player) player:add("Gold", {0}) end)
    game.on_enter(function(player) player.Bribes = {0} end)
    function remind(player, word) player.Motto = word .. {0} end
    local Count = game.component("Count")
    function Count:update() self.total = (self.total or 0) + {0} end)",
                     gold);
}

TEST_CASE_METHOD(Scripted,
                 "after 100 reloads there is one reward, and everything runs the new code") {
  start(rewarding(1));
  run(R"(game.after(1, remind, me, "gold: ")
         me:add_component("Count")
         local loop = {at = vec(1, 2), who = {[me] = game.element("Dog")}}
         loop.loop = loop
         game.memory().loop = loop)");
  played->pass(50ms);
  for (int gold = 2; gold <= 101; ++gold) REQUIRE(reload(rewarding(gold)) == "ok");

  ann->set("Births", int64_t{1});
  CHECK(get("Gold") == "101");
  CHECK(played->add_player("Bob").get("Bribes") == Value(int64_t{101}));
  played->pass(1s);
  CHECK(get("Motto") == "gold: 101");
  CHECK(run("local it = game.memory().loop.loop;"
            "return {me:component('Count').total, it.at.y, it.who[me].Tricks}") == "[2021,2.0,1]");
  CHECK(take_failures().empty());
}

TEST_CASE_METHOD(Scripted, "a reload that cannot work leaves the old code running") {
  start(rewarding(1));
  run("game.after(9, remind, me, '')");
  const auto [script, why] = GENERATE(table<std::string, std::string>({
      {rewarding(2) + "\nif then", "scripts/rules.lua:7: unexpected symbol"},
      {rewarding(2) + "\nwhile true do end", "scripts/rules.lua:7: stopped after"},
      {rewarding(2) + "\ngame.players()", "scripts/rules.lua:7: a script cannot act while"},
      {rewarding(2) + "\ngame.observe('Player.Glod', print)", "did you mean Gold?"},
      {rewarding(2) + "\nrequire 'rules'", "requiring itself"},
      {rewarding(2) + "\nremind = nil", "remind, which a timer is waiting to call"},
      {"function remind() end", "no longer define Count"},
  }));
  CHECK_THAT(reload(script), says(why));

  ann->set("Births", int64_t{1});
  CHECK(get("Gold") == "1");
}

TEST_CASE_METHOD(Scripted, "a reload that is dropped leaves none of its types behind") {
  start();
  write("rules.lua", "game.scene_type('Arena')");
  const auto dropped = RuleSet::load_registry(folder / "config").or_throw();
  std::ignore = played->game().prepare_reload(*dropped);
  CHECK_FALSE(played->game().scenes().can_load("Arena"));
}

TEST_CASE_METHOD(Scripted, "a script runs whatever the letter case of its ending") {
  start();
  write("cheese.LUA", "return {kind = 'brie'}");
  REQUIRE(reload("") == "ok");
  CHECK_THAT(run("return require('cheese').kind"), says("brie"));
}

TEST_CASE_METHOD(Scripted, "a module's mistake is told, though another has caught it before") {
  start();
  write("a.lua", "pcall(require, 'rules')");
  CHECK_THAT(reload("error('out of cheese')"), says("scripts/rules.lua:1: out of cheese"));

  write("a.b.lua", "");
  write("a/b.lua", "");
  CHECK_THAT(reload(""), says("are one module"));
}

TEST_CASE_METHOD(Scripted, "a call that never ends is stopped, and the tick goes on") {
  const std::string loop =
      GENERATE("while true do end", "while true do pcall(function() while true do end end) end",
               "local x <close> = setmetatable({}, {__close = function() while true do end end}) "
               "while true do end");
  start("local Spin = game.component('Spin')\nfunction Spin:update() " + loop +
        " end\nfunction tick(me) me:add('Gold', 1) end");
  const Duration usual = std::exchange(played->game().script_time, 1min);  // For a slow build.
  REQUIRE(run("for i = 1, 1000 do me:scene():spawn('Dog', me.Position):add_component('Spin') end "
              "game.after(0.1, tick, me)") == "null");
  played->game().script_time = usual;
  played->pass(150ms);

  CHECK(get("Gold") == "1");
  CHECK_THAT(played->failures.at(0),
             says("failed on Pet ") && says("scripts/rules.lua:2: stopped after"));
  CHECK_THAT(played->failures.at(1), says("scripts/rules.lua:2: not called, because it overran"));
}

TEST_CASE_METHOD(Scripted, "memory and depth have limits, and scripts go on after meeting them") {
  start("game.observe('Player.Gold', function(player) player:add('Gold', 1) end)");
  CHECK_THAT(run("return #string.rep('x', 300 << 20)"),
             says("scripts/zz.lua:1: scripts may use at most 256 MiB"));
  CHECK_THAT(run("local function f() return 1 + f() end f()"), says("scripts/zz.lua:1:"));
  CHECK_THAT(run("me.Gold = 1"), says("scripts/rules.lua:1:"));
  CHECK_THAT(run("game.after(1, function() end)"), says("so that a reload can replace it"));
  CHECK(run("return 1 + 1") == "2");
}

TEST_CASE_METHOD(Scripted, "scripts have no way to files, the system or Lua's insides") {
  start();
  CHECK(run("return {io, os, debug, package, load, loadfile, dofile, xpcall, coroutine}") == "[]");
  CHECK(run("return {getmetatable(me), getmetatable(me.Hotbar)}") == "[false,false]");
  CHECK_THAT(run("require '../LogicClass'"), says("there is no script"));
  CHECK_THAT(run("setmetatable({}, {__gc = print})"), says("__gc is not available"));
  CHECK_THAT(reload("\x1bLua"), says("binary chunk"));
}

TEST_CASE_METHOD(Scripted, "check names a script's mistake with its file and line") {
  write("npc/wolf.lua", "local x = 1\nx.y = 2");
  const Ran ran = run_throng({"check", folder / "config"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, says("scripts/npc/wolf.lua:2: attempt to index"));

  write("a.proto", "syntax = \"proto3\";\nmessage A { int b = 1; }");
  CHECK_THAT(run_throng({"check", folder / "config"}).output, says("scripts/a.proto:2: \"int\""));
}

}  // namespace
}  // namespace throng::test
