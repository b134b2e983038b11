#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "throng/replication/alias_set.hpp"

#include "cluster.pb.h"

namespace throng {

/// One batch's pieces of one kind, by alias. Loading costs as much as there are pieces, not
/// objects.
class PieceTable {
 public:
  /// How far `copy` may write beyond a piece's end.
  static constexpr size_t overshoot = 16;

  void load(const wire::Pieces& pieces);

  bool empty() const { return loaded_.empty(); }
  size_t bytes() const { return data_.size(); }

  /// Those of the block's members that have a piece.
  uint64_t among(const AliasSet::Block& block) const {
    return block.number < present_.size() ? block.members & present_[block.number] : 0;
  }

  /// For an alias that must have a piece.
  std::string_view at(uint32_t alias) const;

  /// For an alias that `among` gave. Returns the end of the copy.
  char* copy(uint32_t alias, char* out) const {
    // A copy of a fixed size is two instructions, and most pieces are short.
    const std::string_view piece = piece_of(alias);
    if (piece.size() <= overshoot) [[likely]] {
      std::memcpy(out, piece.data(), overshoot);
    } else {
      std::memcpy(out, piece.data(), piece.size());
    }
    return out + piece.size();
  }

  /// Appends the pieces of all those members that have one.
  void append_each(const AliasSet& members, std::string& out) const;

 private:
  struct Place {
    uint32_t start;
    uint32_t size;
  };

  std::string_view piece_of(uint32_t alias) const {
    return {data_.data() + places_[alias].start, places_[alias].size};
  }

  std::string data_;
  std::vector<Place> places_;
  std::vector<uint64_t> present_;  ///< By block.
  std::vector<uint32_t> loaded_;
};

}  // namespace throng
