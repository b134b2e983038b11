test("a lesson buys a level, while the gold lasts", function()
  local ann = add_player("Ann")

  expect(game.request(ann, "mine.Train").level, 2)
  expect(ann.Gold, 40)
  expect(refusal(game.request, ann, "mine.Train"), "A lesson costs 60 gold.")
end)
