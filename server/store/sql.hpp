#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "throng/core/object_id.hpp"
#include "throng/core/time.hpp"

namespace throng {

class SqlError : public std::runtime_error {
 public:
  enum class Kind : uint8_t {
    Duplicate,  ///< A unique key refused the row.
    Deadlock,   ///< The transaction was rolled back, and may be tried again.
    Other,      ///< If the connection broke, the statement may or may not have taken effect.
  };

  SqlError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Users' text reaches SQL only as one of these, never as part of a statement.
using SqlValue = std::variant<int64_t, std::string>;

/// The cells of one result row. NULL reads as empty, zero or the null id.
struct SqlRow {
  const std::string& text(size_t column) const { return cells.at(column); }
  int64_t number(size_t column) const;
  ObjectId id(size_t column) const;

  std::vector<std::string> cells;
};

struct SqlResult {
  std::vector<SqlRow> rows;
  int64_t matched = 0;  ///< How many rows an UPDATE found.
};

/// One blocking connection to MySQL or SQLite, which connects when it is first used and again
/// after a break. A driver is thin: the statements are written once, above it.
class Sql {
 public:
  enum class Dialect : uint8_t { Mysql, Sqlite };

  virtual ~Sql() = default;

  virtual Dialect dialect() const = 0;

  /// How many times it has connected. While this stays the same, the connection is unbroken.
  virtual uint64_t connections() const = 0;

  /// Each `?` stands for one value. Throws an SqlError.
  virtual SqlResult execute(std::string_view statement, std::span<const SqlValue> values) = 0;

  struct Options {
    /// How long to wait for an answer before the connection counts as broken.
    std::chrono::seconds patience = 20s;

    /// Lets others end this connection. On connecting, it ends any other of the same name.
    std::string name;
  };

  /// Call it before the first statement. Only a database server has a use for it.
  virtual void configure(const Options& /*options*/) {}

  /// Ends the connection of that name, if there is one, which rolls its transaction back.
  virtual void end_connection(const std::string& /*name*/) {}

  SqlResult run(std::string_view statement, std::initializer_list<SqlValue> values = {}) {
    return execute(statement, values);
  }

  /// Commits all of `body` or none of it, trying again after a deadlock.
  void transaction(const std::function<void()>& body);
};

/// Runs `write`, and says whether it got past every unique key.
[[nodiscard]] bool passes_unique_keys(const std::function<void()>& write);

/// Builds statements that take many rows, in pieces of bounded size:
/// `head`, then `row` once for each row with `separator` between, then `tail`.
class BulkStatement {
 public:
  struct Shape {
    std::string_view head;
    std::string_view row;
    std::string_view separator = ",";
    std::string_view tail;
  };

  BulkStatement(Sql& sql, Shape shape) : sql_(sql), shape_(shape) {}

  void add(std::initializer_list<SqlValue> row);

  /// Runs the rows that are left. It must be called.
  void finish();

 private:
  Sql& sql_;
  Shape shape_;
  std::vector<SqlValue> values_;
  size_t rows_ = 0;
  size_t bytes_ = 0;
};

}  // namespace throng
