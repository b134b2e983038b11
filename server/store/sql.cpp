#include "throng/store/sql.hpp"

#include "throng/core/value.hpp"

namespace throng {

int64_t SqlRow::number(size_t column) const {
  if (text(column).empty()) return 0;
  return std::get<int64_t>(parse_value(text(column), Type::Int).or_throw());
}

ObjectId SqlRow::id(size_t column) const {
  return std::get<ObjectId>(parse_value(text(column), Type::Object).or_throw());
}

void Sql::transaction(const std::function<void()>& body) {
  constexpr int most_attempts = 10;
  const auto roll_back = [&] {
    try {
      run("ROLLBACK");
    } catch (const SqlError&) {  // NOLINT(bugprone-empty-catch)
      // The transaction has already ended, with its connection or its failed statement.
    }
  };

  for (int attempt = 1;; ++attempt) {
    // SQLite must take its write lock first, or two readers could each wait for the other.
    run(dialect() == Dialect::Sqlite ? "BEGIN IMMEDIATE" : "BEGIN");
    try {
      body();
      run("COMMIT");
      return;
    } catch (const SqlError& error) {
      roll_back();
      if (error.kind() != SqlError::Kind::Deadlock || attempt == most_attempts) throw;
    } catch (...) {
      roll_back();
      throw;
    }
  }
}

bool passes_unique_keys(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const SqlError& error) {
    if (error.kind() != SqlError::Kind::Duplicate) throw;
    return false;
  }
}

void BulkStatement::add(std::initializer_list<SqlValue> row) {
  constexpr size_t most_rows = 200;
  constexpr size_t most_bytes = size_t{256} << 10;

  ++rows_;
  for (const SqlValue& value : row) {
    if (const auto* text = std::get_if<std::string>(&value)) bytes_ += text->size();
    values_.push_back(value);
  }
  if (rows_ == most_rows || bytes_ > most_bytes) finish();
}

void BulkStatement::finish() {
  if (rows_ == 0) return;

  std::string statement(shape_.head);
  for (size_t i = 0; i < rows_; ++i)
    statement.append(i == 0 ? "" : shape_.separator).append(shape_.row);
  sql_.execute(statement.append(shape_.tail), values_);
  values_.clear();
  rows_ = 0;
  bytes_ = 0;
}

}  // namespace throng
