#pragma once

#include "throng/replication/piece_table.hpp"

namespace throng {

/// Turns one batch's compact changes into the `changed` section for any view. This is the hottest
/// code in the cluster. A view costs one test for each of its blocks and one copy for each change.
/// Views in a row that have the same members in a block, as in a crowd, share that block's bytes.
class CompactChanges {
 public:
  void load(const wire::Pieces& pieces);

  /// Good until the next call.
  std::string_view gather(const AliasSet& view);

 private:
  /// What `write_block` last made of one block.
  struct Stretch {
    uint64_t batch = 0;
    uint64_t members = 0;
    std::string bytes;
  };

  std::span<const AliasSet::Block*> changed_blocks(const AliasSet& view);
  char* write_block(const AliasSet::Block& block, uint64_t changed, char* out) const;
  char* share_block(const AliasSet::Block& block, uint64_t changed, char* out);

  PieceTable pieces_;
  uint64_t batch_ = 0;
  std::vector<Stretch> stretches_;  ///< By block.
  std::vector<const AliasSet::Block*> found_;
  std::vector<char> gathered_;
};

}  // namespace throng
