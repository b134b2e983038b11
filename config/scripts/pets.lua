-- A dog is a child of its player, so it is seen, saved and moved with no code for any of that.
local pets = {}

local function dog_of(player)
  for _, child in ipairs(player:children()) do
    if child:is_a("Dog") then return child end
  end
end

function pets.adopt(player, prototype)
  if dog_of(player) then refuse("One dog is enough.") end
  player:add_child(prototype)
end

game.observe("Player.Foe", function(player, _, foe)
  local dog, monster = dog_of(player), game.object(foe)
  if dog and monster then game.call("hurt", dog, monster) end
end)

game.observe("Monster.Killer", function(_, _, killer)
  local player = game.object(killer)
  local dog = player and dog_of(player)
  if dog then dog:add("Kills", 1) end
end)

return pets
