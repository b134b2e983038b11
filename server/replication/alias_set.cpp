#include "throng/replication/alias_set.hpp"

#include <algorithm>

#include "throng/core/error.hpp"

namespace throng {

size_t AliasSet::place_of(uint32_t alias) const {
  // Up to the first gap, a block's number is its place.
  const uint32_t number = alias / block_size;
  if (number < blocks_.size() && blocks_[number].number == number) return number;
  return std::ranges::lower_bound(blocks_, number, {}, &Block::number) - blocks_.begin();
}

bool AliasSet::holds(size_t place, uint32_t alias) const {
  return place < blocks_.size() && blocks_[place].number == alias / block_size &&
         (blocks_[place].members & bit_of(alias)) != 0;
}

uint32_t AliasSet::position_of(uint32_t member) const {
  const size_t place = place_of(member);
  ensure(holds(place, member), "gate and game agree on a view");
  return blocks_[place].position_of(static_cast<int>(member % block_size));
}

void AliasSet::insert(std::span<const uint32_t> aliases) {
  for (const uint32_t alias : aliases) {
    const size_t place = place_of(alias);
    ensure(!holds(place, alias), "an object enters a view once");
    if (place == blocks_.size() || blocks_[place].number != alias / block_size) {
      blocks_.insert(blocks_.begin() + static_cast<ptrdiff_t>(place), {alias / block_size});
    }
    blocks_[place].members |= bit_of(alias);
  }
  recount();
}

void AliasSet::erase(std::span<const uint32_t> members) {
  for (const uint32_t alias : members) {
    const size_t place = place_of(alias);
    ensure(holds(place, alias), "an object leaves a view that it is in");
    blocks_[place].members &= ~bit_of(alias);
  }
  std::erase_if(blocks_, [](const Block& block) { return block.members == 0; });
  recount();
}

void AliasSet::recount() {
  uint32_t count = 0;
  for (Block& block : blocks_) {
    block.before = count;
    count += std::popcount(block.members);
  }
  size_ = count;
}

}  // namespace throng
