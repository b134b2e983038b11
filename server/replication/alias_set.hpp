#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace throng {

/// A set of objects by their aliases, in rising order. It is kept as words of 64 bits, of which
/// only those in use take memory, so it is small for a crowd and for a few among many alike.
class AliasSet {
 public:
  static constexpr uint32_t block_size = 64;

  struct Block {
    /// How many members of the whole set come before that bit.
    uint32_t position_of(int bit) const {
      return before + std::popcount(members & ((uint64_t{1} << bit) - 1));
    }

    uint32_t number;  ///< It holds the aliases from `number * block_size` on.
    uint32_t before;
    uint64_t members;
  };

  static uint64_t bit_of(uint32_t alias) { return uint64_t{1} << (alias % block_size); }

  const std::vector<Block>& blocks() const { return blocks_; }
  size_t size() const { return size_; }
  uint32_t position_of(uint32_t member) const;

  /// None may be a member yet.
  void insert(std::span<const uint32_t> aliases);
  void erase(std::span<const uint32_t> members);

 private:
  /// The index of its block, or of the place for one.
  size_t place_of(uint32_t alias) const;
  bool holds(size_t place, uint32_t alias) const;
  void recount();

  std::vector<Block> blocks_;
  size_t size_ = 0;
};

}  // namespace throng
