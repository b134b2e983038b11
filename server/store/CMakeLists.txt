throng_library(store
  accounts.cpp cache_writer.cpp class_check.cpp field_codec.cpp keeper.cpp lease.cpp ledger.cpp
  mail.cpp mailroom.cpp migration.cpp migration_plan.cpp mysql_driver.cpp named_ids.cpp
  ownership.cpp redis_cache.cpp refit.cpp rows.cpp sanctions.cpp saver.cpp search.cpp shape.cpp sql.cpp
  sql_cache.cpp sqlite_driver.cpp staff.cpp stores.cpp tables.cpp tree_loader.cpp url.cpp)
target_link_libraries(throng_store
  PUBLIC Throng::runtime
  PRIVATE Throng::data PkgConfig::hiredis PkgConfig::mysql PkgConfig::sqlite)
