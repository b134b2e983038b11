#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>

#include "throng/core/declarations.hpp"
#include "throng/core/handles.hpp"

namespace throng {

class Registry;

inline constexpr int64_t default_max_length = 1024;
inline constexpr int64_t longest_max_length = 32768;

/// How far from zero a number with a Precision may be, in steps.
inline constexpr double most_steps = 0x1p50;

/// A checked property or column: its place in a block of slots, and the values that it admits.
struct Field : FieldSpec {
  /// Converts the spec's attributes to the field's type, and checks that they make sense.
  static Result<Field> from(const FieldSpec& spec, const Registry& registry);

  bool admits(int64_t value) const { return value >= lowest_int && value <= highest_int; }
  bool admits(const std::string& value) const;
  static bool admits(ObjectId /*value*/) { return true; }

  template <Real T>
  bool admits(T value) const {
    // NaN fails both comparisons.
    return std::ranges::all_of(components(value),
                               [&](auto part) { return part >= lowest && part <= highest; });
  }

  /// `value` in this field's type, or why the field does not admit it.
  Result<Value> admit(Value value) const;

  Key key{};
  uint32_t index = 0;   ///< Among the fields of its class or record.
  uint32_t offset = 0;  ///< Into Slots.
  int64_t lowest_int = std::numeric_limits<int64_t>::min();
  int64_t highest_int = std::numeric_limits<int64_t>::max();
  double lowest = std::numeric_limits<double>::lowest();
  double highest = std::numeric_limits<double>::max();
  const Registry* registry = nullptr;  ///< Where a Ref is looked up.
};

}  // namespace throng
