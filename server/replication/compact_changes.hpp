#pragma once

#include "throng/replication/piece_table.hpp"

namespace throng {

/// Turns one batch's compact changes into the `changed` section for any view. This is the hottest
/// code in the cluster. It costs by the change and not by the object in view, and views that have
/// the same members in a block share that block's bytes, as most do in a crowd.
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
