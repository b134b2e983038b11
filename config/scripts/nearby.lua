-- The nearest thing within a player's reach that `wanted` accepts, or nil.
local reach = 5

return function(player, wanted)
  if player.Health == 0 then refuse("You are dead.") end

  local best, best_distance = nil, math.huge
  for _, thing in ipairs(player:scene():near(player.Position, reach)) do
    if wanted(thing) then
      local distance = (thing.Position - player.Position):length()
      if distance < best_distance then best, best_distance = thing, distance end
    end
  end
  return best
end
