#pragma once

#include <vector>

#include "throng/core/objects.hpp"
#include "throng/store/stored.hpp"

namespace throng {

// Between objects and stored fields. Both tiers store by name, so classes can change.

/// Every property and every row of `members`, as if all had just changed.
ChangeSet everything_in(const Object& object, const BitSet& members);

/// Appends the present state of whatever `changes` names.
void write_fields(const Object& object, const ChangeSet& changes, std::vector<StoredField>& out);

/// The member that a stored field belongs to, or nothing if the class has none of that name.
std::optional<uint32_t> member_of(const Class& type, const StoredField& field);

/// The member whose RenamedFrom is the field's name. SQL is renamed at start-up, but not the cache.
std::optional<uint32_t> member_once_called(const Class& type, const StoredField& field);

/// What was stored, perhaps as another type, as a `type`; or why something would be lost.
Result<Value> stored_value(const Value& stored, Type type);

/// Puts a stored field into that member. It throws an Error if that would lose something: a value
/// that does not convert to the member's type, or a row beyond its capacity.
void restore_field(Object& object, uint32_t member, const StoredField& field);

}  // namespace throng
