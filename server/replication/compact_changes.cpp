#include "throng/replication/compact_changes.hpp"

#include "throng/net/varint.hpp"

namespace throng {
namespace {

/// Fewer changes than this are written as quickly as they could be copied.
constexpr int fewest_to_share = 6;

}  // namespace

void CompactChanges::load(const wire::Pieces& pieces) {
  pieces_.load(pieces);
  ++batch_;
  const size_t most = pieces_.bytes() + (pieces.aliases_size() * longest_varint);
  if (gathered_.size() < most) gathered_.resize(most);
}

std::string_view CompactChanges::gather(const AliasSet& view) {
  if (pieces_.empty()) return {};

  char* out = gathered_.data();
  uint32_t next = 0;
  for (const AliasSet::Block* found : changed_blocks(view)) {
    const AliasSet::Block block = *found;
    const uint64_t changed = pieces_.among(block);
    out = write_varint(out, block.position_of(std::countr_zero(changed)) - next);
    out = std::popcount(changed) < fewest_to_share ? write_block(block, changed, out)
                                                   : share_block(block, changed, out);
    next = block.position_of(std::countr_zero(std::bit_floor(changed))) + 1;
  }
  return {gathered_.data(), out};
}

/// Each is written and only some are kept, because a branch on that could not be predicted.
std::span<const AliasSet::Block*> CompactChanges::changed_blocks(const AliasSet& view) {
  if (found_.size() < view.blocks().size()) found_.resize(view.blocks().size());
  const AliasSet::Block** out = found_.data();
  for (const AliasSet::Block& block : view.blocks()) {
    *out = &block;
    out += pieces_.among(block) != 0 ? 1 : 0;
  }
  return {found_.data(), out};
}

/// The changes and the skips between them, which within a block always take one byte.
inline char* CompactChanges::write_block(const AliasSet::Block& block, uint64_t changed,
                                         char* out) const {
  const uint32_t first_alias = block.number * AliasSet::block_size;
  while (true) {
    const int bit = std::countr_zero(changed);
    out = pieces_.copy(first_alias + bit, out);
    changed &= changed - 1;
    if (changed == 0) return out;
    *out++ = static_cast<char>(block.position_of(std::countr_zero(changed)) -
                               block.position_of(bit) - 1);
  }
}

char* CompactChanges::share_block(const AliasSet::Block& block, uint64_t changed, char* out) {
  if (stretches_.size() <= block.number) stretches_.resize(block.number + 1);
  Stretch& stretch = stretches_[block.number];
  if (stretch.batch == batch_ && stretch.members == block.members) {
    return std::ranges::copy(stretch.bytes, out).out;
  }

  char* end = write_block(block, changed, out);
  stretch.batch = batch_;
  stretch.members = block.members;
  stretch.bytes.assign(out, end);
  return end;
}

}  // namespace throng
