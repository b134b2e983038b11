#pragma once

#include <string>

#include <absl/container/inlined_vector.h>

#include "throng/core/object.hpp"
#include "throng/replication/schema.hpp"

/// The compact encoding, as docs/protocol.md defines it.
namespace throng::compact {

/// The steps that one audience last got for each number that has a Precision. Both ends keep
/// one, and only differences travel, so rounding errors never add up.
using Baseline = absl::InlinedVector<int64_t, 6>;

/// Low bits of the varint that starts an entry, and of the one that starts a member.
inline constexpr uint64_t has_members_bit = 1;
inline constexpr uint64_t has_parent_bit = 2;
inline constexpr uint64_t more_members_bit = 1;

/// Appends the object's identity and the whole state of `members`, and resets `baseline` to it.
void write_entry(std::string& out, const Object& object, const WireClass& wire,
                 const BitSet& members, Baseline& baseline);

/// Appends those of `changes` that concern `members`: nothing, if none would show.
void write_changes(std::string& out, const Object& object, const WireClass& wire,
                   const ChangeSet& changes, const BitSet& members, Baseline& baseline);

}  // namespace throng::compact
