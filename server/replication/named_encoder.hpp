#pragma once

#include "throng/core/object.hpp"
#include "throng/replication/edits.hpp"

#include "property.pb.h"

/// The named encoding. Serialised Changes can be joined end to end, and still parse as one.
namespace throng::named {

void add_entry(wire::Changes& out, const Object& object, const BitSet& members);
void add_changes(wire::Changes& out, const Object& object, const ChangeSet& changes,
                 const BitSet& members);
void add_departure(wire::Changes& out, ObjectId id);

/// For uploads, which carry floats at full precision.
void add_upload(wire::Changes& out, ObjectId id, std::string_view property, const Value& value);
void add_upload(wire::Changes& out, ObjectId id, std::string_view record, const RowEdit& edit);

}  // namespace throng::named
