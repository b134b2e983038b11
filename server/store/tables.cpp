#include "throng/store/tables.hpp"

#include <array>
#include <map>

#include "throng/core/error.hpp"

namespace throng {
namespace {

struct TableSpec {
  std::string_view name;
  std::string_view columns;
};

constexpr TableSpec meta_table{
    "meta", "name VARCHAR(64) NOT NULL PRIMARY KEY, value VARCHAR(255) NOT NULL"};

// A UNIQUE key that ends in the id is an index, in words that both dialects accept.
constexpr auto tables = std::to_array<TableSpec>({
    {"accounts",
     "name_key VARCHAR(128) NOT NULL PRIMARY KEY, name VARCHAR(32) NOT NULL,"
     " password_hash VARCHAR(128) NOT NULL"},
    {"characters",
     "id VARCHAR(41) NOT NULL PRIMARY KEY, account VARCHAR(140) NOT NULL, slot INT NOT NULL,"
     " name VARCHAR(32) NOT NULL, name_key VARCHAR(128) NOT NULL,"
     " UNIQUE (name_key), UNIQUE (account, slot)"},
    {"games", "id BIGINT NOT NULL PRIMARY KEY, last_batch BIGINT NOT NULL, revoked INT NOT NULL"},
    {"heartbeats", "game BIGINT NOT NULL PRIMARY KEY, beats BIGINT NOT NULL"},
    {"objects",
     "id VARCHAR(41) NOT NULL PRIMARY KEY, root VARCHAR(41) NOT NULL, parent VARCHAR(41) NOT NULL,"
     " ordinal BIGINT NOT NULL, class VARCHAR(64) NOT NULL, prototype VARCHAR(128) NOT NULL,"
     " scene VARCHAR(128) NOT NULL DEFAULT '', owner BIGINT NOT NULL DEFAULT 0,"
     " epoch BIGINT NOT NULL DEFAULT 0, UNIQUE (root, id)"},
    {"fields",
     "object VARCHAR(41) NOT NULL, name VARCHAR(64) NOT NULL, row_index INT NOT NULL,"
     " value MEDIUMTEXT NOT NULL, PRIMARY KEY (object, name, row_index)"},
});

void create(Sql& sql, const TableSpec& table) {
  const bool is_sqlite = sql.dialect() == Sql::Dialect::Sqlite;
  sql.run(fmt::format(
      "CREATE TABLE IF NOT EXISTS {} ({}) {}", table.name, table.columns,
      is_sqlite ? "WITHOUT ROWID" : "ENGINE=InnoDB CHARSET=utf8mb4 COLLATE=utf8mb4_bin"));
}

std::map<std::string, std::string> read_meta(Sql& sql) {
  std::map<std::string, std::string> meta;
  for (const SqlRow& row : sql.run("SELECT name, value FROM meta").rows) {
    meta.emplace(row.text(0), row.text(1));
  }
  return meta;
}

}  // namespace

std::string prepare_tables(Sql& sql, const std::string& fresh_id) {
  create(sql, meta_table);
  if (read_meta(sql).empty()) {
    for (const TableSpec& table : tables) create(sql, table);
    try {
      sql.run("INSERT INTO meta (name, value) VALUES ('database_id', ?), ('version', ?)",
              {fresh_id, std::to_string(storage_version)});
    } catch (const SqlError& error) {
      // Another process that started at the same moment may have won.
      if (error.kind() != SqlError::Kind::Duplicate) throw;
    }
  }

  auto meta = read_meta(sql);
  if (meta["version"] != std::to_string(storage_version)) {
    throw Error("the database is of storage version {}, and this Throng reads version {}",
                meta["version"], storage_version);
  }
  return meta["database_id"];
}

}  // namespace throng
