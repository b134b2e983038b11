#pragma once

#include <memory>

#include "throng/store/cache.hpp"
#include "throng/store/sql.hpp"

namespace throng {

/// A Cache in SQLite's `cache` table, for clusters that are given no Redis.
std::unique_ptr<Cache> open_sql_cache(std::unique_ptr<Sql> sql);

}  // namespace throng
