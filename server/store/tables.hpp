#pragma once

#include <string>

#include "throng/store/sql.hpp"

namespace throng {

inline constexpr int64_t storage_version = 1;

/// Whether anything has begun to make them.
bool has_tables(Sql& sql);

/// Creates the tables if they are missing, and returns the database's id; a new database takes
/// `fresh_id`. It throws, having changed nothing, if a later Throng made the tables.
std::string prepare_tables(Sql& sql, const std::string& fresh_id);

/// Gives a restored database a new id, so that nothing cached since its backup is read, and
/// revokes every game that it lists.
void renew_after_restore(Sql& sql, const std::string& fresh_id);

}  // namespace throng
