-- Using what is in the bag, and the strength that comes of levels and of what is worn.
local pets = require "pets"

local function work_out_strength(player)
  local attack, defence = 6 + 2 * player.Level, 0
  for _, row in pairs(player.Bag) do
    local item = row.Worn == 1 and row:ref("Item")
    if item then attack, defence = attack + item.Attack, defence + item.Defence end
  end
  player.Attack = attack
  player.Defence = defence
  player.MaxHealth = 90 + 10 * player.Level
end

game.on_enter(work_out_strength)
game.observe("Player.Level", work_out_strength)
game.observe("Player.Bag", function(player, change)
  if change.kind ~= "changed" or change.column == "Worn" then work_out_strength(player) end
end)

local function wear(player, chosen, slot)
  local was_worn = chosen.Worn
  for _, row in pairs(player.Bag) do
    local item = row:ref("Item")
    if item and item.Slot == slot then row.Worn = 0 end
  end
  chosen.Worn = 1 - was_worn
end

local function consume(player, item)
  if item.Pet ~= "" then
    pets.adopt(player, item.Pet)
  elseif item.Heals == 0 then
    refuse("That is only good for selling.")
  elseif player.Health >= player.MaxHealth then
    refuse("You are not hurt.")
  else
    player.Health = math.min(player.MaxHealth, player.Health + item.Heals)
  end
  game.call("take_from_bag", player, item, 1)
end

game.handle("demo.Use", function(player, request)
  local row = player.Bag:find("Item", request.item)
  local item = row and row:ref("Item")
  if not item then refuse("You have none of that.") end
  if player.Health == 0 then refuse("You are dead.") end

  if item.Slot ~= "" then return wear(player, row, item.Slot) end
  game.transact(consume, player, item)
end)

game.on_create(function(player) game.call("put_in_bag", player, "Bread", 5) end)
