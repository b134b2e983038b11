#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/object_id.hpp"

namespace throng {

/// A row of the `objects` table. A root and its descendants are claimed and loaded together.
struct StoredObject {
  ObjectId id;
  ObjectId root;
  ObjectId parent;
  int64_t ordinal = 0;  ///< Orders siblings.
  std::string class_name;
  std::string prototype;
};

/// One property, or one row of a record, in either tier.
struct StoredField {
  static constexpr int64_t property = -1;

  /// The row of a note that SQL now speaks for a record which was once Cache, even when it is
  /// empty.
  static constexpr int64_t taken_over = -2;

  ObjectId object;
  std::string name;
  int64_t row = property;

  /// A property as in an element file; a row as a JSON object. Nothing, for a row to delete.
  std::optional<std::string> value;
};

/// All that SQL holds of one root.
struct StoredTree {
  /// A vacant row keeps a name and an epoch for an object that does not exist yet, or any more.
  bool vacant() const { return objects.front().class_name.empty(); }

  int64_t epoch = 0;
  std::string scene;
  std::string name;
  std::vector<StoredObject> objects;
  std::vector<StoredField> fields;
};

/// A row of the `mail` table.
struct Letter {
  ObjectId recipient;
  std::string type;
  std::string body;
  int64_t id = 0;  ///< Given by the database.
};

/// Every Save change of one game between two tick boundaries.
struct SaveBatch {
  bool empty() const {
    return removed.empty() && placed.empty() && fields.empty() && scenes.empty() &&
           released.empty() && founded.empty() && erased.empty() && sent.empty() &&
           consumed.empty();
  }

  std::vector<ObjectId> removed;     ///< Applied first, so one of these may be placed again.
  std::vector<StoredObject> placed;  ///< Children that are new or have moved.
  std::vector<StoredField> fields;
  std::vector<std::pair<ObjectId, std::string>> scenes;
  std::vector<StoredObject> founded;  ///< Roots that fill a reserved row.
  std::vector<ObjectId> erased;       ///< Roots whose row is left vacant. After the fields.
  std::vector<Letter> sent;
  std::vector<int64_t> consumed;
  std::vector<ObjectId> released;
};

}  // namespace throng
