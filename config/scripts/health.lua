-- Players heal slowly, and wake up in town when they die.
local Healing = game.component("Healing")

function Healing:init() self.timer = game.every(3, Healing.mend, self) end
function Healing:clear() game.cancel(self.timer) end

function Healing:mend()
  local player = self.object
  if player.Health == 0 then
    game.travel(player, "Town")
    player.Health = player.MaxHealth
  end
  player.Health = math.min(player.MaxHealth, player.Health + player.MaxHealth // 25)
  if player.Health == player.MaxHealth then self:remove() end
end

-- Only the hurt have the component, so the rest cost nothing.
local function tend(player)
  local is_hurt = player.Health < player.MaxHealth
  if is_hurt and player:is_player() and not player:component("Healing") then
    player:add_component("Healing")
  end
end

game.on_enter(tend)
game.observe("Player.Health", tend)
game.observe("Player.MaxHealth", tend)
