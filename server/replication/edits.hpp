#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "throng/core/objects.hpp"

namespace throng {

// What both encodings decode into. All of it throws an Error at a number that is out of range.

struct RowEdit {
  enum class Kind : uint8_t {
    Put,     ///< Sets the cells, making the row if it is free.
    Update,  ///< Sets the cells of a row that must exist.
    Remove,  ///< Does nothing if the row is free.
  };

  Kind kind = Kind::Put;
  uint64_t row = 0;
  std::vector<std::pair<uint64_t, Value>> cells;  ///< By column number.
};

/// Checks the row's number, and each cell's column and value.
void check(const RowEdit& edit, const RecordType& record);

/// Makes the edit, calling observers.
void apply(const RowEdit& edit, const Record& record, Reason reason = {});

/// Fills a free row without calling observers.
void restore(const RowEdit& edit, const Record& record);

/// A client's copy of an object, under its `parent` unless that is null.
Object& create_copy(Objects& objects, const Class& type, ObjectId id, ObjectId parent);

}  // namespace throng
