-- Experience from kills, and a reward for each level.
local gold_per_level = 50

local function experience_for(level) return 50 * level * (level - 1) end

game.observe("Monster.Killer", function(monster, _, killer)
  local player = game.object(killer)
  if player then player:add("Experience", monster.Experience, "kill") end
end)

game.observe("Player.Experience", function(player, _, experience)
  local level = player.Level
  while level < 99 and experience >= experience_for(level + 1) do level = level + 1 end
  player.Level = level
end)

game.observe("Player.Level", function(player, before, now)
  if now < before then return end
  player:add("Gold", gold_per_level * (now - before), "level reward")
  player:send_to_view("demo.LevelUp", {level = now})
end)
