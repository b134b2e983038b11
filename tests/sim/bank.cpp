#include "bank.hpp"

#include "throng/game/rules.hpp"

#include "bank.pb.h"

namespace throng::sim::bank_game {
namespace {

using bank::Deed;

bank::Receipt receipt_of(const Object& object) {
  bank::Receipt receipt;
  receipt.set_object(to_string(object.id()));
  receipt.set_deeds(object.get(deeds));
  return receipt;
}

void credit(Object& object, int64_t amount) {
  object.add(deeds, 1);
  if (object.get(gold) + amount < 0) throw Refusal("too poor");
  object.add(gold, amount);
}

/// It pays first, so that a failure has something to undo.
void move_gold(Object& from, Object& to, int64_t amount) {
  credit(to, amount);
  credit(from, -amount);
}

ObjectId id_in(const Deed& deed) {
  return std::get<ObjectId>(parse_value(deed.other(), Type::Object).or_throw());
}

Object& other_player(Game& game, const Deed& deed) {
  Object* other = game.objects().find(id_in(deed));
  if (!other || !game.is_player(*other)) throw Refusal("not here");
  return *other;
}

void trade(Object& buyer, Object& seller, int64_t price) {
  if (seller.children().empty()) throw Refusal("no gem");
  seller.children().front()->set_parent(&buyer);
  move_gold(buyer, seller, price);
}

void stash(Object& player, int64_t amount) {
  const Record purse = player.record("Purse");
  if (!purse.full()) {
    purse.add({{"Gold", amount}});
    return credit(player, -amount);
  }
  const Row row = purse[amount % purse.capacity()];
  credit(player, std::get<int64_t>(row.get("Gold")));
  row.remove();
}

void post(Game& game, Object& sender, ObjectId recipient, int64_t amount) {
  bank::Parcel parcel;
  parcel.set_gold(amount);
  game.mail(recipient, parcel);
  credit(sender, -amount);
}

void call_on(Game& game, Handle player, const Deed& deed) {
  const auto use = [&game, player, deed](Object& host, bool /*is_new*/ = false) {
    if (!player || !game.is_player(*player)) throw Refusal("the visitor has left");
    const bool takes_all = deed.kind() == Deed::DISBAND;
    const int64_t paid = deed.kind() == Deed::DEPOSIT ? deed.amount() : -deed.amount();
    move_gold(*player, host, takes_all ? -host.get(gold) : paid);
    if (takes_all) game.erase(host);
    game.send(*player, receipt_of(*player));
  };
  if (deed.kind() == Deed::ROB) return game.visit(id_in(deed), use);
  game.open("Guild", deed.other(), use);
}

void go(Game& game, Object& player, const Deed& deed) {
  const auto offset = static_cast<float>(deed.amount() * 3);
  if (deed.kind() == Deed::TELEPORT)
    return player.set(builtin::position, {offset - 30, 0, -offset});
  if (deed.kind() == Deed::COLLAPSE) return game.scenes().unload(player.node().scene());
  if (deed.kind() == Deed::TRAVEL) return game.travel(player, deed.other());

  Scene& cave = game.scenes().load_instance("Cave");
  game.travel(player, cave);
  move_gold(player, player, deed.amount());
  if (player.get(gold) < deed.amount()) throw Refusal("too poor to risk it");
}

/// Returns the object that the reply is about.
Object& carry_out(Game& game, Object& player, const Deed& deed) {
  const int64_t amount = deed.amount();
  switch (deed.kind()) {
    case Deed::TRADE: trade(player, other_player(game, deed), amount); break;
    case Deed::STASH: stash(player, amount); break;
    case Deed::GIFT: post(game, player, id_in(deed), amount); break;
    case Deed::TITHE: post(game, player, game.id_of_scene(deed.other()), amount); break;
    case Deed::DUES: post(game, player, game.id_of("Guild", deed.other()), amount); break;
    case Deed::DEPOSIT:
    case Deed::DISBAND:
    case Deed::ROB: call_on(game, player, deed); break;
    case Deed::LOOT: move_gold(player.node().scene().state(), player, amount); break;
    case Deed::APPLAUD: credit(other_player(game, deed), 0); return other_player(game, deed);
    default: go(game, player, deed);
  }
  return player;
}

void install(Game& game) {
  game.on_create([](Object& player) {
    player.set("Births", std::get<int64_t>(player.get("Births")) + 1);
    credit(player, gold_at_birth);
    for (int64_t i = 0; i < gems_at_birth; ++i) player.add_child("Ruby");
  });
  game.observe(deeds, [](Object& object, int64_t /*before*/, int64_t now) {
    if (object.is_a("Player")) object.set("Fame", now);
  });

  game.handle<Deed>([&game](Object& player, const Deed& deed) {
    return game.transact([&] { return receipt_of(carry_out(game, player, deed)); });
  });
  game.on_mail<bank::Parcel>(
      [](Object& recipient, const bank::Parcel& parcel) { credit(recipient, parcel.gold()); });
}

const RuleSet rules("bank", install);

}  // namespace
}  // namespace throng::sim::bank_game
