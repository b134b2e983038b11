#include "throng/store/sql_cache.hpp"

namespace throng {
namespace {

class SqlCache : public Cache {
 public:
  explicit SqlCache(std::unique_ptr<Sql> sql) : sql_(std::move(sql)) {}

  std::vector<Field> load(const std::string& key, int64_t epoch) override {
    std::vector<Field> fields;
    transaction([&] {
      const int64_t stamped = stamp_of(key);
      if (stamped > epoch) return;
      if (stamped < epoch - 1) erase(key);
      stamp(key, epoch);

      auto found =
          sql_->run("SELECT name, value FROM cache WHERE entry = ? AND name <> '@epoch'", {key});
      for (SqlRow& row : found.rows) fields.push_back({row.text(0), row.text(1)});
    });
    return fields;
  }

  std::vector<Written> write(const std::vector<Write>& writes) override {
    std::vector<Written> outcomes;
    transaction([&] {
      for (const Write& entry : writes) outcomes.push_back(write_one(entry));
    });
    return outcomes;
  }

 private:
  void transaction(const std::function<void()>& body) {
    if (!prepared_) {
      sql_->run(
          "CREATE TABLE IF NOT EXISTS cache (entry TEXT NOT NULL, name TEXT NOT NULL,"
          " value TEXT NOT NULL, PRIMARY KEY (entry, name)) WITHOUT ROWID");
      // As with Redis, a power cut may take the last writes back. It cannot corrupt the file.
      sql_->run("PRAGMA synchronous = NORMAL");
      prepared_ = true;
    }
    sql_->transaction(body);
  }

  Written write_one(const Write& entry) {
    const int64_t stamped = stamp_of(entry.key);
    if (stamped > entry.epoch) return Written::Stale;
    if (entry.whole) {
      erase(entry.key);
      stamp(entry.key, entry.epoch);
    } else if (stamped < entry.epoch) {
      return Written::NeedsWhole;
    }

    for (const Field& field : entry.fields) {
      if (field.value) {
        put(entry.key, field.name, *field.value);
      } else {
        sql_->run("DELETE FROM cache WHERE entry = ? AND name = ?", {entry.key, field.name});
      }
    }
    return Written::Done;
  }

  int64_t stamp_of(const std::string& key) {
    const auto found =
        sql_->run("SELECT value FROM cache WHERE entry = ? AND name = '@epoch'", {key});
    return found.rows.empty() ? 0 : found.rows.front().number(0);
  }

  void stamp(const std::string& key, int64_t epoch) { put(key, "@epoch", std::to_string(epoch)); }
  void erase(const std::string& key) { sql_->run("DELETE FROM cache WHERE entry = ?", {key}); }

  void put(const std::string& key, const std::string& name, const std::string& value) {
    sql_->run("REPLACE INTO cache (entry, name, value) VALUES (?, ?, ?)", {key, name, value});
  }

  std::unique_ptr<Sql> sql_;
  bool prepared_ = false;
};

}  // namespace

std::unique_ptr<Cache> open_sql_cache(std::unique_ptr<Sql> sql) {
  return std::make_unique<SqlCache>(std::move(sql));
}

}  // namespace throng
