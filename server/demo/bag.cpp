#include "bag.hpp"

#include "classes.hpp"

namespace demo {

using namespace throng;
using classes::Player;

int64_t put_in_bag(Object& player, const std::string& item, int64_t count) {
  const Record bag = player.record(Player::Bag);
  std::optional<Row> stack = bag.find(Player::Bag.Item, item);
  if (!stack && bag.full()) throw Refusal("{}'s bag is full.", player.get(Player::Name));
  if (!stack) stack = bag.add({{Player::Bag.Item, item}});

  stack->set(Player::Bag.Count, stack->get(Player::Bag.Count) + count);
  return stack->get(Player::Bag.Count);
}

void take_from_bag(Object& player, const std::string& item, int64_t count) {
  const auto stack = player.record(Player::Bag).find(Player::Bag.Item, item);
  const int64_t left = stack ? stack->get(Player::Bag.Count) - count : -1;
  if (left < 0) throw Refusal("{} has too few of that.", player.get(Player::Name));

  if (left == 0) return stack->remove();
  stack->set(Player::Bag.Count, left);
}

}  // namespace demo
