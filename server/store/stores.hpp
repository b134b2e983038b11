#pragma once

#include <functional>
#include <memory>

#include "throng/runtime/settings.hpp"
#include "throng/store/cache.hpp"
#include "throng/store/sql.hpp"

namespace throng {

/// How a service gets connections to its two stores. Making one does not connect.
struct Stores {
  /// MySQL and Redis where the settings name them, and DATA/throng.sqlite for the rest.
  static Result<Stores> from(const Settings& settings);

  std::unique_ptr<Sql> sql_with(const Sql::Options& options) const {
    auto connection = sql();
    connection->configure(options);
    return connection;
  }

  std::function<std::unique_ptr<Sql>()> sql;
  std::function<std::unique_ptr<Cache>()> cache;
};

}  // namespace throng
