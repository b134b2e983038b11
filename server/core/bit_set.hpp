#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace throng {

/// A set of small numbers: the members of a class, the rows of a record. The first 64 need no
/// allocation, and clearing keeps whatever was allocated.
class BitSet {
 public:
  void insert(uint32_t number) { grown_word(number / 64) |= bit(number); }
  void erase(uint32_t number) { grown_word(number / 64) &= ~bit(number); }
  bool contains(uint32_t number) const { return (word(number / 64) & bit(number)) != 0; }

  bool empty() const {
    return first_ == 0 && std::ranges::all_of(rest_, [](uint64_t bits) { return bits == 0; });
  }

  void clear() {
    first_ = 0;
    rest_.clear();
  }

  bool intersects(const BitSet& other) const {
    for (uint32_t i = 0; i < word_count(); ++i) {
      if ((word(i) & other.word(i)) != 0) return true;
    }
    return false;
  }

  /// Calls `visit` with each number that is also in `other`, in rising order.
  template <class Visitor>
  void each_in(const BitSet& other, Visitor&& visit) const {
    for (uint32_t i = 0; i < word_count(); ++i) {
      for (uint64_t bits = word(i) & other.word(i); bits != 0; bits &= bits - 1) {
        visit((i * 64) + std::countr_zero(bits));
      }
    }
  }

  template <class Visitor>
  void each(Visitor&& visit) const {
    each_in(*this, visit);
  }

  /// The lowest number that is not in the set.
  uint32_t first_absent() const {
    uint32_t i = 0;
    while (word(i) == ~uint64_t{0}) ++i;
    return (i * 64) + std::countr_one(word(i));
  }

 private:
  static uint64_t bit(uint32_t number) { return uint64_t{1} << (number % 64); }
  uint32_t word_count() const { return rest_.size() + 1; }

  uint64_t word(uint32_t i) const {
    if (i == 0) return first_;
    return i <= rest_.size() ? rest_[i - 1] : 0;
  }

  uint64_t& grown_word(uint32_t i) {
    if (i == 0) return first_;
    if (rest_.size() < i) [[unlikely]] {
      rest_.resize(i);
    }
    return rest_[i - 1];
  }

  uint64_t first_ = 0;
  std::vector<uint64_t> rest_;
};

}  // namespace throng
