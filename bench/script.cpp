#include <algorithm>

#include "throng/game/test_game.hpp"
#include "throng/rules/gm_commands.hpp"

#include "support/scratch.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

constexpr int64_t rounds = 200'000;

/// Each command does one thing that many times.
constexpr std::string_view loops = R"(
  local function loop(name, body)
    game.command(name .. " PLAYER ROUNDS", "", "admin", function(call)
      body(call.object, tonumber(call.ROUNDS))
    end)
  end

  local values = {}
  local plain = setmetatable({}, {__newindex = function(_, key, value) values[key] = value end})
  loop("plain-set", function(_, rounds) for i = 1, rounds do plain.Gold = i end end)
  loop("set", function(me, rounds) for i = 1, rounds do me.Gold = i end end)
  loop("get", function(me, rounds) for _ = 1, rounds do local _ = me.Gold end end)
  loop("move", function(me, rounds) for i = 1, rounds do me.Position = vec(i % 9, 0, 0) end end)
  loop("observed-set", function(me, rounds) for i = 1, rounds do me.Level = i end end)
  game.observe("Player.Level", function() end)
  loop("cell-set", function(me, rounds)
    local row = me.Bag[0] or me.Bag:add()
    for i = 1, rounds do row.Count = i end
  end))";

}  // namespace

Figures script(const Options& /*options*/) {
  const test::Scratch folder;
  folder.copy("starter/config", "config");
  folder.edit("config/classes/Player.xml", "</XML>", R"(<Records>
    <Record Id="Bag" Row="24" Private="1" Save="1"><Col Tag="Count" Type="int"/></Record>
  </Records></XML>)");
  folder.write("config/scripts/loops.lua", loops);
  TestGame played(folder / "config");
  Object& player = played.add_player("Ann");

  Figures figures;
  for (const auto& [name, entry] : played.game().commands().all()) {
    std::array<double, 9> times{};
    for (double& time : times) {
      const Time start = Time::clock::now();
      entry.handler({played.game(), {{"ROUNDS", std::to_string(rounds)}}, "", &player});
      time = Seconds(Time::clock::now() - start).count() * 1e9 / rounds;
    }
    std::ranges::sort(times);
    std::string key = name + "_ns";
    std::ranges::replace(key, '-', '_');
    figures[key] = times[times.size() / 2];
  }
  figures["set_over_plain"] =
      figures["set_ns"].get<double>() / figures["plain_set_ns"].get<double>();
  return figures;
}

}  // namespace throng::bench
