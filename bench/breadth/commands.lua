-- Console commands that each do one thing COUNT times, or to every player.
local function command(usage, body)
  game.command(usage, "", "admin", function(call) return body(call, tonumber(call.COUNT)) end)
end

command("send-all KIND [COUNT]", function(call, spot)
  for _, player in ipairs(game.players()) do
    game.travel(player, call.KIND, spot and vec(spot, 0, spot))
  end
end)

command("fill PLAYER COUNT", function(call, count)
  for row = 1, count do call.object.Ledger:add {Note = "entry " .. row, Amount = row} end
end)

command("dig COUNT", function(_, count)
  for _ = 1, count do game.load_instance("Crypt") end
end)

command("post PLAYER COUNT", function(call, count)
  for _ = 1, count do game.mail(call.object, "demo.Gift", {goods = {gold = 1}}) end
end)

command("breed PLAYER COUNT", function(call, count)
  for _ = 1, count do call.object:add_child("Puppy") end
end)

command("rehome PLAYER", function(call)
  local heir = call.object:add_child("Puppy")
  for _, dog in ipairs(call.object:children()) do
    if dog ~= heir then dog:set_parent(heir) end
  end
end)

local Spin = game.component("Spin")

function Spin:init() game.every(3600, Spin.update, self, 0) end

function Spin:update(seconds)
  self.angle = ((self.angle or 0) + 90 * seconds) % 360
end

command("spin SCENE", function(call)
  for _, thing in ipairs(call.scene:objects()) do thing:add_component("Spin") end
end)
