#include "trade.hpp"

#include "bag.hpp"
#include "classes.hpp"
#include "demo.pb.h"

namespace demo {
namespace {

using namespace throng;
using classes::Player;

void take(Object& player, const Goods& goods) {
  if (goods.gold() < 0 || goods.count() < 0) throw Refusal("Amounts cannot be negative.");
  if (player.get(Player::Gold) < goods.gold()) {
    throw Refusal("{} has too little gold.", player.get(Player::Name));
  }
  player.add(Player::Gold, -goods.gold(), "trade");
  if (goods.count() > 0) take_from_bag(player, goods.item(), goods.count());
}

void give(Object& player, const Goods& goods) {
  player.add(Player::Gold, goods.gold(), "trade");
  if (goods.count() > 0) put_in_bag(player, goods.item(), goods.count());
}

/// The offers that stand. They are not saved: a player who leaves takes its own back.
class Market {
 public:
  explicit Market(Game& game) : game_(game) {}

  void offer(Object& player, const Offer& offer) {
    const Object& partner = in_sight(player, offer.partner());
    Offered& standing = offers_[player.id()];
    standing.set_from(to_string(player.id()));
    standing.set_number(++last_number_);
    *standing.mutable_offer() = offer;
    game_.send(partner, standing);
  }

  void accept(Object& player, const Accept& request) {
    Object& proposer = in_sight(player, request.from());
    const auto standing = offers_.find(proposer.id());
    if (standing == offers_.end() || standing->second.number() != request.number() ||
        &in_sight(proposer, standing->second.offer().partner()) != &player) {
      throw Refusal("That offer no longer stands.");
    }

    // Any step may refuse, and then none has happened.
    const Offer& offer = standing->second.offer();
    game_.transact([&] {
      take(proposer, offer.give());
      take(player, offer.take());
      give(player, offer.give());
      give(proposer, offer.take());
      for (Object* trader : {&proposer, &player}) trader->add(Player::Trades, 1);
    });
    withdraw(proposer);
  }

  void withdraw(const Object& player) { offers_.erase(player.id()); }

 private:
  Object& in_sight(const Object& player, const std::string& id) const {
    Object* other = game_.find(id);
    const Scene& scene = player.node().scene();
    if (!other || other == &player || !game_.is_player(*other) || !scene.has(*other) ||
        distance(player.get(Player::Position), other->get(Player::Position)) >
            scene.shape().view_radius + scene.shape().view_margin) {
      throw Refusal("That player is not in sight.");
    }
    return *other;
  }

  Game& game_;
  std::map<ObjectId, Offered> offers_;  ///< By proposer.
  uint64_t last_number_ = 0;
};

/// The goods leave the sender in the batch that stores the letter, so they are always somewhere.
void send_gift(Game& game, Handle sender, const Gift& gift) {
  // Letters do not expire, so each must cost its sender something.
  if (gift.goods().gold() <= 0 && gift.goods().count() <= 0) throw Refusal("That is no gift.");

  const auto tell = [&game, sender](const std::string& why) {
    GiftFailed event;
    event.set_why(why);
    if (sender) game.send(*sender, event);
  };
  const auto post = [&game, sender, gift](ObjectId recipient) {
    if (!sender) return;
    take(*sender, gift.goods());
    game.mail(recipient, gift);
  };
  game.find_character(gift.to(), post, tell);
}

}  // namespace

void install_trade(Game& game) {
  const auto market = std::make_shared<Market>(game);
  game.handle<Offer>(
      [market](Object& player, const Offer& offer) { market->offer(player, offer); });
  game.handle<Accept>(
      [market](Object& player, const Accept& request) { market->accept(player, request); });
  game.on_leave([market](Object& player) { market->withdraw(player); });

  game.handle<Gift>([&game](Object& player, const Gift& gift) { send_gift(game, player, gift); });
  game.on_mail<Gift>([](Object& player, const Gift& gift) { give(player, gift.goods()); });
}

}  // namespace demo
