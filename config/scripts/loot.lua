-- What can be picked up: the sack that a monster leaves for its killer, and herbs.
local nearby = require "nearby"
local loot = {}

function loot.rot(sack) sack:destroy() end
function loot.regrow(herb) herb:set_active(true) end

game.observe("Monster.Killer", function(monster, _, killer)
  local sack = monster:scene():spawn("Sack", monster.Position)
  sack.Owner = killer
  sack.Gold = monster.Bounty
  if math.random() < monster.DropChance then sack.Item = monster.Drop end
  game.after(30, loot.rot, sack)
end)

local function open_sack(player, sack)
  local found = {item = sack.Item, gold = sack.Gold}
  if sack.Item ~= "" then found.count = game.call("put_in_bag", player, sack.Item, 1) end
  player:add("Gold", sack.Gold, "loot")
  sack:destroy()
  return found
end

local function pick_herb(player, herb)
  local count = game.call("put_in_bag", player, herb.Yield, 1)
  player:add("Experience", herb.Experience, "herb")
  herb:set_active(false)
  game.after(30, loot.regrow, herb)
  return {item = herb.Yield, count = count}
end

game.handle("demo.Gather", "demo.Gathered", function(player)
  local thing = nearby(player, function(thing)
    return thing:is_a("Herb") or (thing:is_a("Loot") and thing.Owner == player:id())
  end)
  if not thing then refuse("There is nothing to pick up within reach.") end
  return (thing:is_a("Loot") and open_sack or pick_herb)(player, thing)
end)

return loot
