#include "throng/store/sanctions.hpp"

#include <fmt/core.h>

namespace throng::sanctions {
namespace {

std::vector<Sanction> select(Sql& sql, std::string_view clauses,
                             std::initializer_list<SqlValue> values) {
  const auto found = sql.run(
      std::string("SELECT account, kind, until_ms, reason, id FROM sanctions s ").append(clauses),
      values);

  std::vector<Sanction> all;
  all.reserve(found.rows.size());
  for (const SqlRow& row : found.rows) {
    all.push_back({row.text(0), static_cast<Sanction::Kind>(row.number(1)),
                   from_unix_ms(row.number(2)), row.text(3), row.number(4)});
  }
  return all;
}

}  // namespace

void add(Sql& sql, const Sanction& sanction) {
  sql.run("INSERT INTO sanctions (account, kind, until_ms, reason) VALUES (?, ?, ?, ?)",
          {sanction.account, static_cast<int64_t>(sanction.kind), unix_ms(sanction.until),
           sanction.reason});
}

std::vector<Sanction> read(Sql& sql, int64_t after, int64_t most) {
  return select(sql, "WHERE id > ? ORDER BY id LIMIT ?", {after, most});
}

std::vector<Sanction> in_force(Sql& sql, WallTime now, const std::string& account, int64_t most) {
  return select(
      sql,
      fmt::format("WHERE account {} ? AND kind <> ? AND until_ms > ? AND id = (SELECT MAX(id) FROM "
                  "sanctions"
                  " WHERE account = s.account AND kind = s.kind) ORDER BY id DESC LIMIT ?",
                  account.empty() ? "<>" : "="),
      {account, static_cast<int64_t>(Sanction::Kind::Reset), unix_ms(now), most});
}

}  // namespace throng::sanctions
