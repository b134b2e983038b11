#include "throng/store/sqlite_driver.hpp"

#include <map>

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>

namespace throng {
namespace {

using Connection = std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

/// SQLite's own handler backs off to 100 ms, and so lets a busy writer starve the others.
int wait_for_lock(void* /*context*/, int attempts) {
  constexpr int ten_seconds = 10'000;
  sqlite3_sleep(1);
  return attempts < ten_seconds ? 1 : 0;
}

class SqliteDriver : public Sql {
 public:
  explicit SqliteDriver(std::filesystem::path file) : file_(std::move(file)) {}

  Dialect dialect() const override { return Dialect::Sqlite; }
  uint64_t connections() const override { return connected_ ? 1 : 0; }

  SqlResult execute(std::string_view text, std::span<const SqlValue> values) override {
    if (!connected_) connect();
    return step(text, values);
  }

 private:
  void connect() {
    // It holds password hashes. SQLite gives its journal files the same mode.
    mknod(file_.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);

    statements_.clear();
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(file_.c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_busy_handler(opened, wait_for_lock, nullptr);
    step("PRAGMA journal_mode = WAL", {});
    step("PRAGMA synchronous = FULL", {});
    connected_ = true;
  }

  SqlResult step(std::string_view text, std::span<const SqlValue> values) {
    sqlite3_stmt* statement = prepare(text);
    const Statement reset_afterwards(statement, sqlite3_reset);
    int position = 0;
    for (const SqlValue& value : values) {
      const auto* string = std::get_if<std::string>(&value);
      check(string ? sqlite3_bind_text64(statement, ++position, string->data(), string->size(),
                                         SQLITE_STATIC, SQLITE_UTF8)
                   : sqlite3_bind_int64(statement, ++position, std::get<int64_t>(value)));
    }

    SqlResult result;
    while (check(sqlite3_step(statement)) == SQLITE_ROW) {
      SqlRow& row = result.rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const auto* cell = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
        row.cells.emplace_back(cell ? cell : "", sqlite3_column_bytes(statement, column));
      }
    }
    result.matched = sqlite3_changes(connection_.get());
    return result;
  }

  sqlite3_stmt* prepare(std::string_view text) {
    const auto found = statements_.find(text);
    if (found != statements_.end()) return found->second.get();

    // Bulk statements come in many lengths, and the long ones are large.
    constexpr size_t most_statements = 128;
    if (statements_.size() == most_statements) statements_.clear();

    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), text.data(), static_cast<int>(text.size()),
                             &statement, nullptr));
    statements_.emplace(text, Statement(statement, sqlite3_finalize));
    return statement;
  }

  int check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return status;
    throw SqlError(
        status == SQLITE_CONSTRAINT ? SqlError::Kind::Duplicate : SqlError::Kind::Other,
        fmt::format("SQLite file {}: {}", file_.string(), sqlite3_errmsg(connection_.get())));
  }

  std::filesystem::path file_;
  Connection connection_{nullptr, sqlite3_close_v2};
  std::map<std::string, Statement, std::less<>> statements_;
  bool connected_ = false;
};

}  // namespace

std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file) {
  return std::make_unique<SqliteDriver>(file);
}

}  // namespace throng
