local fee = 60

game.handle("mine.Train", "mine.Trained", function(player)
  if player.Gold < fee then refuse("A lesson costs " .. fee .. " gold.") end

  player.Gold = player.Gold - fee
  player.Level = player.Level + 1
  return {level = player.Level}
end)
