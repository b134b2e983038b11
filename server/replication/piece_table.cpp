#include "throng/replication/piece_table.hpp"

#include "throng/core/error.hpp"

namespace throng {

void PieceTable::load(const wire::Pieces& pieces) {
  ensure(pieces.sizes_size() == pieces.aliases_size(), "each piece has a size");
  for (const uint32_t alias : loaded_) present_[alias / AliasSet::block_size] = 0;
  loaded_.assign(pieces.aliases().begin(), pieces.aliases().end());
  data_.assign(pieces.data()).append(overshoot, '\0');

  size_t start = 0;
  for (int i = 0; i < pieces.aliases_size(); ++i) {
    const uint32_t alias = loaded_[i];
    const uint32_t block = alias / AliasSet::block_size;
    if (present_.size() <= block) {
      present_.resize(block + 1);
      places_.resize(present_.size() * AliasSet::block_size);
    }
    present_[block] |= AliasSet::bit_of(alias);
    places_[alias] = {static_cast<uint32_t>(start), pieces.sizes(i)};
    start += pieces.sizes(i);
  }
  ensure(start == pieces.data().size(), "pieces fill their data");
}

std::string_view PieceTable::at(uint32_t alias) const {
  const AliasSet::Block alone{.number = alias / AliasSet::block_size,
                              .members = AliasSet::bit_of(alias)};
  ensure(among(alone) != 0, "a batch has a piece for each entry and departure");
  return piece_of(alias);
}

void PieceTable::append_each(const AliasSet& members, std::string& out) const {
  if (empty()) return;
  for (const AliasSet::Block& block : members.blocks()) {
    for (uint64_t bits = among(block); bits != 0; bits &= bits - 1) {
      out += piece_of((block.number * AliasSet::block_size) + std::countr_zero(bits));
    }
  }
}

}  // namespace throng
