#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "throng/core/properties.hpp"

namespace throng {

class Object;

/// Why a value was set, such as "quest reward". Observers get it; it goes nowhere else.
using Reason = std::string_view;

/// The cells of one row.
struct RowData {
  Slots cells;
  /// Stored cells that no column claims, which travel with the row so that saving keeps them.
  std::shared_ptr<const std::string> unknown_cells;
};

/// The rows of one record. A row keeps its number until it is removed or swapped.
struct Table {
  std::vector<RowData> rows;
  BitSet used;
  uint32_t size = 0;

  /// Null if that row is free.
  const RowData* find(uint32_t number) const {
    return used.contains(number) ? &rows[number] : nullptr;
  }

  /// Frees a row, and returns what it held.
  std::optional<RowData> take(uint32_t number);

  /// Fills a free row, or leaves it free.
  void put(uint32_t number, std::optional<RowData> row);

  /// Calls `visit(number, row)` for each row in use, by rising number.
  template <class Visitor>
  void each(Visitor&& visit) const {
    used.each([&](uint32_t number) { visit(number, rows[number]); });
  }
};

/// What an observer of a record is told. Cells of a row that did not or does not exist read as
/// zero, so `now(Count) - before(Count)` is right for every kind of change.
struct RecordChange {
  enum class Kind : uint8_t { Added, Changed, Removed, Swapped };

  template <class T>
  T before(const Column<T>& of) const {
    return cells_before.get<T>(record.columns.at(of));
  }
  template <class T>
  T now(const Column<T>& of) const {
    return cells_now.get<T>(record.columns.at(of));
  }

  const RecordType& record;
  Kind kind;
  uint32_t row;
  Slots cells_before;
  Slots cells_now;
  const Field* column = nullptr;  ///< The column that Changed.
  uint32_t other_row = 0;         ///< The row that `row` was Swapped with.
  Reason reason;
};

/// A column with a value for it, to fill a new row.
struct Cell {
  template <class T>
  Cell(const Column<T>& column, std::type_identity_t<T> value)
      : column(column.name), value(std::move(value)) {}
  Cell(std::string_view column, Value value) : column(column), value(std::move(value)) {}

  std::string_view column;
  Value value;
};

/// One row of a record, by number. Like a Record, it must not outlive the call that got it.
/// Using it after the row was removed throws.
class Row {
 public:
  Row(Object& object, const RecordType& type, uint32_t number)
      : object_(&object), type_(&type), number_(number) {}

  uint32_t number() const { return number_; }

  template <class T>
  T get(const Column<T>& column) const {
    return cells().get<T>(type_->columns.at(column));
  }
  Value get(std::string_view column) const { return cells().value(type_->columns.at(column)); }

  /// The element that a Ref column names, or null if it is empty.
  const Element* ref(const Column<std::string>& column) const {
    return follow_ref(cells(), type_->columns.at(column));
  }

  template <class T>
  void set(const Column<T>& column, std::type_identity_t<T> value, Reason reason = {}) const {
    set(type_->columns.at(column), std::move(value), reason);
  }
  void set(std::string_view column, Value value, Reason reason = {}) const {
    set(type_->columns.at(column), std::move(value), reason);
  }
  void set(const Field& column, Value value, Reason reason = {}) const;

  void remove(Reason reason = {}) const;
  const Slots& cells() const;

 private:
  Object* object_;
  const RecordType* type_;
  uint32_t number_;
};

/// A view of one record of one object. Rows may be added and removed while iterating.
class Record {
 public:
  class Iterator;

  Record(Object& object, const RecordType& type) : object_(&object), type_(&type) {}

  const RecordType& type() const { return *type_; }
  uint32_t size() const { return table().size; }
  uint32_t capacity() const { return type_->capacity; }
  bool empty() const { return size() == 0; }
  bool full() const { return size() == capacity(); }
  bool contains(uint32_t number) const { return table().used.contains(number); }

  /// Throws if there is no such row.
  Row operator[](uint32_t number) const;

  /// Fills the lowest free row; columns left out take their defaults. Throws if the record is
  /// full or a value is refused, and then changes nothing.
  Row add(std::span<const Cell> cells, Reason reason = {}) const;
  Row add(std::initializer_list<Cell> cells = {}, Reason reason = {}) const {
    return add(std::span(cells), reason);
  }

  /// Fills the row of that number, which must be free.
  Row add_at(uint32_t number, std::span<const Cell> cells, Reason reason = {}) const;

  /// The first row whose `column` equals `value`.
  template <class T>
  std::optional<Row> find(const Column<T>& column, const std::type_identity_t<T>& value) const {
    const Field& field = type_->columns.at(column);
    const Table& all = table();
    for (uint32_t number = 0; number < all.rows.size(); ++number) {
      if (all.used.contains(number) && all.rows[number].cells.get<T>(field) == value) {
        return Row(*object_, *type_, number);
      }
    }
    return std::nullopt;
  }

  /// Exchanges two rows. Either may be free, which moves the other.
  void swap(uint32_t first, uint32_t second, Reason reason = {}) const;
  void clear(Reason reason = {}) const;

  Iterator begin() const;
  static std::default_sentinel_t end() { return {}; }

  /// Puts a stored row back: unchecked but for the capacity, and unobserved.
  void restore(uint32_t number, RowData row) const;

 private:
  const Table& table() const;
  void check_number(uint32_t number) const;
  void check_free(uint32_t number) const;

  Object* object_;
  const RecordType* type_;
};

class Record::Iterator {
 public:
  using value_type = Row;
  using difference_type = std::ptrdiff_t;

  explicit Iterator(Record record) : record_(record) { skip_free_rows(); }

  Row operator*() const { return {*record_.object_, *record_.type_, number_}; }
  Iterator& operator++() {
    ++number_;
    skip_free_rows();
    return *this;
  }
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t /*end*/) const {
    return number_ >= record_.table().rows.size();
  }

 private:
  void skip_free_rows() {
    while (*this != end() && !record_.contains(number_)) ++number_;
  }

  Record record_;
  uint32_t number_ = 0;
};

inline Record::Iterator Record::begin() const {
  return Iterator(*this);
}

}  // namespace throng
