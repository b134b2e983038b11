#pragma once

#include <compare>
#include <cstdint>
#include <utility>

namespace throng {

/// Names one object for ever. Written `high-low`; all zeroes is the null id.
struct ObjectId {
  uint64_t high = 0;
  uint64_t low = 0;

  explicit operator bool() const { return high != 0 || low != 0; }
  friend auto operator<=>(ObjectId, ObjectId) = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, ObjectId id) {  // NOLINT(readability-identifier-naming)
    return Hash::combine(std::move(hash), id.high, id.low);
  }
};

/// Makes ids without a clock: `high` is a number that each run of a process draws at random,
/// and `low` counts. So neither a restart nor a clock step can repeat one.
class IdSource {
 public:
  explicit IdSource(uint64_t run) : last_{run, 0} {}

  ObjectId next() {
    ++last_.low;
    return last_;
  }

 private:
  ObjectId last_;
};

}  // namespace throng
