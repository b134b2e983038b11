#pragma once

#include "throng/store/sql.hpp"
#include "throng/store/stored.hpp"

// Writes with no fence. The caller has passed one, or knows that nobody owns those rows.
namespace throng {

/// A field with no value is deleted.
void store_fields(Sql& sql, const std::vector<StoredField>& fields);

/// All of a batch of that game's, inside the caller's transaction.
void store_batch(Sql& sql, int64_t game, const SaveBatch& batch);

}  // namespace throng
