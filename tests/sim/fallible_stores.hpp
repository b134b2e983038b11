#pragma once

#include "throng/store/stores.hpp"

#include "machine.hpp"

namespace throng::sim {

/// The production SQL and cache code over two private SQLite databases, behind connections that
/// fail. A statement may fail before it takes effect or after, so a COMMIT can be ambiguous.
class FallibleStores {
 public:
  /// Partition a machine from these names to cut it off from a store.
  static inline const std::string database_name = "database";
  static inline const std::string cache_name = "cache";

  explicit FallibleStores(Fabric& fabric);

  Stores for_machine(const std::string& name);

  /// Breaks every connection, and refuses new ones for that long.
  void stop_database(Duration duration);

  /// The same for the cache, which comes back empty.
  void stop_cache(Duration duration);

  /// A connection that never fails, for looking.
  Sql& database() const { return *database_; }

  double failure_share = 0;           ///< Of all statements.
  double ambiguous_commit_share = 0;  ///< Of COMMITs, which then fail after taking effect.
  std::function<void()> on_commit;
  uint64_t ambiguous_commits = 0;

 private:
  class Connection;
  class CacheConnection;

  Fabric& fabric_;
  std::unique_ptr<Sql> database_;
  std::unique_ptr<Cache> cache_;
  uint64_t database_runs_ = 1;
  Time database_back_at_;
  Time cache_back_at_;
};

}  // namespace throng::sim
