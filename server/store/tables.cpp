#include "throng/store/tables.hpp"

#include <array>
#include <map>

#include "throng/core/error.hpp"

namespace throng {
namespace {

struct TableSpec {
  std::string_view name;
  std::string_view columns;
  bool numbered = false;  ///< Whether it also has an `id` that rises and is never used twice.
};

constexpr TableSpec meta_table{
    "meta", "name VARCHAR(64) NOT NULL PRIMARY KEY, value VARCHAR(255) NOT NULL"};

// A UNIQUE key that ends in the id is an index, in words that both dialects accept.
constexpr auto tables = std::to_array<TableSpec>({
    {"accounts",
     "name_key VARCHAR(128) NOT NULL PRIMARY KEY, name VARCHAR(32) NOT NULL,"
     " password_hash VARCHAR(128) NOT NULL, last_address VARCHAR(64) NOT NULL"},
    {"characters",
     "id VARCHAR(41) NOT NULL PRIMARY KEY, account VARCHAR(140) NOT NULL, slot INT NOT NULL,"
     " name VARCHAR(32) NOT NULL, name_key VARCHAR(128) NOT NULL,"
     " UNIQUE (name_key), UNIQUE (account, slot)"},
    {"shape",
     "class VARCHAR(64) NOT NULL, path VARCHAR(140) NOT NULL, form VARCHAR(16) NOT NULL,"
     " tier VARCHAR(16) NOT NULL, cached_form VARCHAR(16) NOT NULL,"
     " renamed_to VARCHAR(140) NOT NULL, PRIMARY KEY (class, path)"},
    {"games",
     "id BIGINT NOT NULL PRIMARY KEY, last_batch BIGINT NOT NULL,"
     " shape VARCHAR(64) NOT NULL DEFAULT ''"},
    {"heartbeats", "game BIGINT NOT NULL PRIMARY KEY, beats BIGINT NOT NULL"},
    {"objects",
     "id VARCHAR(41) NOT NULL PRIMARY KEY, root VARCHAR(41) NOT NULL, parent VARCHAR(41) NOT NULL,"
     " ordinal BIGINT NOT NULL, class VARCHAR(64) NOT NULL, prototype VARCHAR(128) NOT NULL,"
     " scene VARCHAR(128) NOT NULL DEFAULT '', owner BIGINT NOT NULL DEFAULT 0,"
     " epoch BIGINT NOT NULL DEFAULT 0, name VARCHAR(128) NOT NULL DEFAULT '',"
     " UNIQUE (root, id), UNIQUE (owner, id)"},
    {"fields",
     "object VARCHAR(41) NOT NULL, name VARCHAR(64) NOT NULL, row_index INT NOT NULL,"
     " value MEDIUMTEXT NOT NULL, PRIMARY KEY (object, name, row_index)"},
    {"mail",
     "recipient VARCHAR(41) NOT NULL, wakes INT NOT NULL, type VARCHAR(255) NOT NULL,"
     " body MEDIUMTEXT NOT NULL, UNIQUE (recipient, id), UNIQUE (wakes, recipient, id)",
     true},
    {"sanctions",
     "account VARCHAR(140) NOT NULL, kind INT NOT NULL, until_ms BIGINT NOT NULL,"
     " reason VARCHAR(255) NOT NULL, UNIQUE (account, kind, id)",
     true},
    {"operators",
     "name_key VARCHAR(128) NOT NULL PRIMARY KEY, name VARCHAR(32) NOT NULL,"
     " role VARCHAR(16) NOT NULL, key_hash VARCHAR(64) NOT NULL, UNIQUE (key_hash)"},
    {"audit",
     "deed VARCHAR(32) NOT NULL, time_ms BIGINT NOT NULL, operator VARCHAR(32) NOT NULL,"
     " address VARCHAR(64) NOT NULL, line MEDIUMTEXT NOT NULL, outcome MEDIUMTEXT NOT NULL,"
     " changes MEDIUMTEXT NOT NULL, UNIQUE (deed)",
     true},
});

void create_table(Sql& sql, const TableSpec& table) {
  std::string_view id = "id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, ";
  std::string_view options = "ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_bin";
  if (sql.dialect() == Sql::Dialect::Sqlite) {
    id = "id INTEGER PRIMARY KEY AUTOINCREMENT, ";
    options = table.numbered ? "" : "WITHOUT ROWID";
  }
  sql.run(fmt::format("CREATE TABLE IF NOT EXISTS {} ({}{}) {}", table.name,
                      table.numbered ? id : "", table.columns, options));
}

std::map<std::string, std::string> read_meta(Sql& sql) {
  std::map<std::string, std::string> meta;
  for (const SqlRow& row : sql.run("SELECT name, value FROM meta").rows) {
    meta.emplace(row.text(0), row.text(1));
  }
  return meta;
}

}  // namespace

bool has_tables(Sql& sql) {
  return !sql.run(sql.dialect() == Sql::Dialect::Sqlite
                      ? "SELECT name FROM sqlite_master WHERE name = 'meta'"
                      : "SELECT table_name FROM information_schema.tables"
                        " WHERE table_schema = DATABASE() AND table_name = 'meta'")
              .rows.empty();
}

std::string prepare_tables(Sql& sql, const std::string& fresh_id) {
  create_table(sql, meta_table);
  if (read_meta(sql).empty()) {
    for (const TableSpec& table : tables) create_table(sql, table);
    // If it fails, another process that started at the same moment has won.
    std::ignore = passes_unique_keys([&] {
      sql.run("INSERT INTO meta (name, value) VALUES ('database_id', ?), ('version', ?)",
              {fresh_id, std::to_string(storage_version)});
    });
  }

  auto meta = read_meta(sql);
  if (meta["version"] != std::to_string(storage_version)) {
    throw Error("the database is of storage version {}, and this Throng reads version {}",
                meta["version"], storage_version);
  }
  return meta["database_id"];
}

void renew_after_restore(Sql& sql, const std::string& fresh_id) {
  prepare_tables(sql, fresh_id);
  sql.transaction([&] {
    sql.run("UPDATE meta SET value = ? WHERE name = 'database_id'", {fresh_id});
    sql.run("DELETE FROM games");
    sql.run("DELETE FROM heartbeats");
  });
}

}  // namespace throng
