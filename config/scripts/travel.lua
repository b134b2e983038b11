-- Portals, the coach, and dungeons that last for as long as somebody is in them.
local nearby = require "nearby"

game.handle("demo.Enter", function(player)
  local portal = nearby(player, function(thing) return thing:is_a("Portal") end)
  if not portal then refuse("There is no portal within reach.") end

  local scene = portal:ref("Leads")
  local go = scene.Dungeon == 1 and game.travel_to_instance or game.travel
  go(player, scene, portal.Arrival:length() > 0 and portal.Arrival or nil)
end)

game.handle("demo.Travel", function(player, request)
  local scene = game.element(request.scene)
  if not (scene and scene:is_a("Scene") and scene.Dungeon == 0) then
    refuse("There is no such place.")
  end
  if player.Health == 0 then refuse("You are dead.") end
  game.travel(player, scene)
end)

local Dungeon = game.scene_type("Dungeon")

function Dungeon:init() self.timer = game.every(5, Dungeon.close_if_empty, self) end
function Dungeon:clear() game.cancel(self.timer) end

function Dungeon:close_if_empty()
  if #self.scene:players() == 0 then self.scene:unload() end
end
