#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <ranges>

#include "throng/core/bit_set.hpp"

namespace throng {

/// Which members and rows of one object changed. It holds no values: whoever sends or stores
/// the changes reads them from the object, so many sets of one field cost one write.
class ChangeSet {
 public:
  /// The column mask of a row that was added, removed or swapped.
  static constexpr uint64_t whole_row = std::numeric_limits<uint64_t>::max();

  struct RowKey {
    uint32_t member;
    uint32_t row;
    friend auto operator<=>(RowKey, RowKey) = default;
  };

  void mark(uint32_t member) { members_.insert(member); }

  void mark_row(uint32_t member, uint32_t row, uint64_t columns) {
    mark(member);
    rows_[{member, row}] |= columns;
  }

  /// Zero if the row is unchanged.
  uint64_t columns_of(RowKey row) const {
    const auto found = rows_.find(row);
    return found == rows_.end() ? 0 : found->second;
  }

  // These two take marks back.

  void unmark(uint32_t member) { members_.erase(member); }
  void reset_row(RowKey row, uint64_t columns) {
    rows_[row] = columns;
    if (columns == 0) rows_.erase(row);
  }

  const BitSet& members() const { return members_; }
  bool empty() const { return members_.empty(); }

  /// Pairs of a RowKey and a column mask, by rising row.
  auto rows_of(uint32_t member) const {
    return std::ranges::subrange(rows_.lower_bound({member, 0}),
                                 rows_.lower_bound({member + 1, 0}));
  }

  /// Adds those of `other`'s changes that concern the members in `wanted`.
  void merge(const ChangeSet& other, const BitSet& wanted) {
    other.members_.each_in(wanted, [&](uint32_t member) { mark(member); });
    for (const auto& [key, columns] : other.rows_) {
      if (wanted.contains(key.member)) rows_[key] |= columns;
    }
  }

  void clear() {
    members_.clear();
    rows_.clear();
  }

 private:
  BitSet members_;
  std::map<RowKey, uint64_t> rows_;
};

}  // namespace throng
