-- Each merchant sells the items that name it, and any will buy at half the price.
local nearby = require "nearby"

local catalogue = {items = {}}
for number, item in ipairs(game.elements("Item")) do
  catalogue.items[number] = {
    id = item, name = item.Name, price = item.Price, sold_by = item.SoldBy, slot = item.Slot,
    attack = item.Attack, defence = item.Defence, heals = item.Heals, pet = item.Pet,
  }
end

game.handle("demo.Browse", "demo.Catalogue", function() return catalogue end)

local function item_called(id)
  local item = game.element(id)
  if not (item and item:is_a("Item")) then refuse("There is no such item.") end
  return item
end

game.handle("demo.Buy", function(player, request)
  local item = item_called(request.item)
  local seller = item:ref("SoldBy")
  if not (seller and nearby(player, function(thing) return thing:prototype() == seller end)) then
    refuse("Nobody here sells that.")
  end
  if player.Gold < item.Price then refuse("You have too little gold.") end

  game.call("put_in_bag", player, item, 1)
  player:add("Gold", -item.Price, "shop")
end)

game.handle("demo.Sell", function(player, request)
  local item = item_called(request.item)
  if not nearby(player, function(thing) return thing:is_a("Merchant") end) then
    refuse("There is no merchant within reach.")
  end

  game.call("take_from_bag", player, item, 1)
  player:add("Gold", item.Price // 2, "shop")
end)
