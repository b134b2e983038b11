#include "throng/store/staff.hpp"

#include "throng/runtime/crypto.hpp"

namespace throng::staff {
namespace {

/// A key is 256 random bits, so a quick hash is enough.
std::string hash_of_key(const std::string& key) {
  return crypto::to_base64(crypto::sign("throng operator", key));
}

}  // namespace

bool add(Sql& sql, const Name& name, const std::string& role, const std::string& key) {
  return passes_unique_keys([&] {
    sql.run("INSERT INTO operators (name_key, name, role, key_hash) VALUES (?, ?, ?, ?)",
            {name.key, name.text, role, hash_of_key(key)});
  });
}

bool remove(Sql& sql, const Name& name) {
  return sql.run("DELETE FROM operators WHERE name_key = ?", {name.key}).matched == 1;
}

std::vector<Operator> list(Sql& sql) {
  std::vector<Operator> all;
  for (const SqlRow& row : sql.run("SELECT name, role FROM operators ORDER BY name_key").rows) {
    all.push_back({row.text(0), row.text(1)});
  }
  return all;
}

std::optional<Operator> with_key(Sql& sql, const std::string& key) {
  const auto found =
      sql.run("SELECT name, role FROM operators WHERE key_hash = ?", {hash_of_key(key)});
  if (found.rows.empty()) return std::nullopt;
  return Operator{found.rows[0].text(0), found.rows[0].text(1)};
}

void record(Sql& sql, const std::string& key, const Deed& deed) {
  sql.run(
      "INSERT INTO audit (deed, time_ms, operator, address, line, outcome, changes)"
      " VALUES (?, ?, ?, ?, ?, ?, ?)",
      {key, unix_ms(deed.time), deed.operator_name, deed.address, deed.line, deed.outcome,
       deed.changes});
}

void finish(Sql& sql, const std::string& key, const std::string& outcome,
            const std::string& changes) {
  sql.run("UPDATE audit SET outcome = ?, changes = ? WHERE deed = ?", {outcome, changes, key});
}

std::vector<Deed> latest(Sql& sql, int64_t most) {
  const auto found = sql.run(
      "SELECT time_ms, operator, address, SUBSTR(line, 1, 1000), outcome, changes FROM audit"
      " ORDER BY id DESC LIMIT ?",
      {most});

  std::vector<Deed> deeds;
  deeds.reserve(found.rows.size());
  for (const SqlRow& row : found.rows) {
    deeds.push_back({from_unix_ms(row.number(0)), row.text(1), row.text(2), row.text(3),
                     row.text(4), row.text(5)});
  }
  return deeds;
}

std::string maintenance(Sql& sql) {
  const auto found = sql.run("SELECT value FROM meta WHERE name = 'maintenance'");
  return found.rows.empty() ? "" : found.rows[0].text(0);
}

void set_maintenance(Sql& sql, const std::string& why) {
  sql.run("REPLACE INTO meta (name, value) VALUES ('maintenance', ?)", {why});
}

}  // namespace throng::staff
