-- Chat needs no rules. This one adds a die that nobody can load.
local roll = "[die]"

game.on_chat(function(_, text)
  if text == "/roll" then return ("%s rolls %d"):format(roll, math.random(100)) end
  if text:find(roll, 1, true) then refuse("Type /roll to throw the die.") end
end)
