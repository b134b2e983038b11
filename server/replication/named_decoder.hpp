#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "throng/replication/edits.hpp"

#include "property.pb.h"

namespace throng::named {

/// One change to one member: a property's new value, or an edit to a record's row.
struct Edit {
  ObjectId object;
  std::string_view member;  ///< Points into the message.
  std::variant<Value, RowEdit> change;
};

/// The state of the objects that enter.
std::vector<Edit> entry_edits(const wire::Changes& changes);

/// The changes to objects that are already known, in the order in which to apply them.
std::vector<Edit> change_edits(const wire::Changes& changes);

/// Makes the edit, calling observers. Throws an Error if the object refuses it.
void apply(const Edit& edit, Object& object, Reason reason = {});

}  // namespace throng::named
