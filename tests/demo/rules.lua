local function first(scene, prototype)
  for _, thing in ipairs(scene:objects()) do
    if thing:prototype() == game.element(prototype) then return thing end
  end
end

local function stand_by(player, prototype)
  local thing = first(player:scene(), prototype)
  player.Position = thing.Position + vec(1, 0, 0)
  return thing
end

local function in_the_field()
  local ann = add_player("Ann")
  game.request(ann, "demo.Travel", {scene = "Field"})
  pass(0.1)
  return ann
end

local function attack(player, monster) game.request(player, "demo.Attack", {target = monster}) end

test("a blow needs reach, and then waits for its cooldown", function()
  local ann = in_the_field()
  expect(refusal(attack, ann, first(ann:scene(), "Boar")), "It is out of reach.")

  local boar = stand_by(ann, "Boar")
  attack(ann, boar)
  expect(boar.Health < boar.MaxHealth, true)
  expect(refusal(attack, ann, boar), "You are not ready yet.")
  expect(refusal(attack, ann, ann), "There is nothing to attack there.")
end)

test("a boar that dies leaves loot for its killer alone, and comes back", function()
  local ann, bob = in_the_field(), in_the_field()
  local boar = stand_by(ann, "Boar")
  boar.Health = 1
  attack(ann, boar)
  expect(ann.Experience, 25)

  bob.Position = ann.Position
  expect(refusal(game.request, bob, "demo.Gather"), "There is nothing to pick up within reach.")
  expect(game.request(ann, "demo.Gather").gold, 4)
  expect(ann.Gold, 104)

  pass(3)
  expect(boar:active(), false)
  pass(15)
  expect(boar:active(), true)
  expect(boar.Health, boar.MaxHealth)
end)

test("a wolf chases and kills, and its prey wakes in town", function()
  local ann = in_the_field()
  ann.Position = first(ann:scene(), "Wolf").Position + vec(0, 0, 4)
  ann.Health = 1
  pass(12)
  expect(ann:scene():name(), "Town")
  expect(ann.Health, ann.MaxHealth)
end)

test("one weapon is worn at a time, and selling it takes its strength away", function()
  local ann = add_player("Ann")
  ann.Gold = 260
  expect(refusal(game.request, ann, "demo.Buy", {item = "Sword"}), "Nobody here sells that.")
  stand_by(ann, "Smith")
  for _, item in ipairs {"Dagger", "Sword"} do
    game.request(ann, "demo.Buy", {item = item})
    game.request(ann, "demo.Use", {item = item})
  end
  expect(ann.Attack, 8 + 14)
  expect(refusal(game.request, ann, "demo.Buy", {item = "Dagger"}), "You have too little gold.")

  game.request(ann, "demo.Sell", {item = "Sword"})
  expect(ann.Attack, 8)
  expect(ann.Gold, 110)
end)

test("each level is rewarded once", function()
  local ann = add_player("Ann")
  ann.Experience = 300
  ann.Experience = 0
  ann.Experience = 300
  expect(ann.Level, 3)
  expect(ann.Gold, 200)
end)

test("a dog joins in, and a second whistle is kept", function()
  local ann = in_the_field()
  ann.Bag:add {Item = "Whistle", Count = 2}
  game.request(ann, "demo.Use", {item = "Whistle"})
  expect(refusal(game.request, ann, "demo.Use", {item = "Whistle"}), "One dog is enough.")
  expect(ann.Bag:find("Item", "Whistle").Count, 1)

  local boar = stand_by(ann, "Boar")
  boar.Health = ann.Attack + 2
  ann:children()[1].Attack = 9
  attack(ann, boar)
  expect(boar.Health, 0)
  expect(ann:children()[1].Kills, 1)
end)

test("each visitor has a crypt of its own, which goes when it is empty", function()
  local ann, bob = in_the_field(), in_the_field()
  for _, player in ipairs {ann, bob} do
    stand_by(player, "CryptDoor")
    game.request(player, "demo.Enter")
  end
  pass(0.1)
  local crypt = ann:scene()
  expect(crypt:kind(), "Crypt")
  expect(bob:scene() == crypt, false)

  game.request(ann, "demo.Enter")
  pass(6)
  expect(crypt:loaded(), false)
  bob:scene():unload()
  pass(0.1)
  expect(bob:scene():name(), "Field")
  expect(refusal(game.request, ann, "demo.Travel", {scene = "Crypt"}), "There is no such place.")
end)
