#include "throng/core/record.hpp"

#include "throng/core/object.hpp"

namespace throng {

using Kind = RecordChange::Kind;

std::optional<RowData> Table::take(uint32_t number) {
  if (!used.contains(number)) return std::nullopt;
  used.erase(number);
  --size;
  return std::exchange(rows[number], {});
}

void Table::put(uint32_t number, std::optional<RowData> row) {
  if (!row) return;
  if (rows.size() <= number) rows.resize(number + 1);
  rows[number] = std::move(*row);
  used.insert(number);
  ++size;
}

const Slots& Row::cells() const {
  const Table& table = object_->table(*type_);
  if (!table.used.contains(number_)) throw Error("{} has no row {}", type_->name, number_);
  return table.rows[number_].cells;
}

void Row::set(const Field& column, Value value, Reason reason) const {
  value = type_->columns.admit(column, std::move(value));
  if (cells().value(column) == value && !has(column.flags, Flags::Force)) return;

  Slots& slots =
      object_->edit_row(*type_, number_, uint64_t{1} << column.index).rows[number_].cells;
  if (!object_->is_observed(type_->member)) {
    slots.set_value(column, value);
    return;
  }
  Slots before = slots;
  slots.set_value(column, value);
  object_->notify({*type_, Kind::Changed, number_, std::move(before), slots, &column, 0, reason});
}

void Row::remove(Reason reason) const {
  Slots before = cells();
  object_->edit_row(*type_, number_, ChangeSet::whole_row).take(number_);
  if (!object_->is_observed(type_->member)) return;

  object_->notify({*type_, Kind::Removed, number_, std::move(before), type_->columns.zeroes(),
                   nullptr, 0, reason});
}

Row Record::operator[](uint32_t number) const {
  const Row row(*object_, *type_, number);
  row.cells();
  return row;
}

Row Record::add(std::span<const Cell> cells, Reason reason) const {
  if (full()) throw Error("{} is full: it holds {} rows", type_->name, capacity());
  return add_at(table().used.first_absent(), cells, reason);
}

Row Record::add_at(uint32_t number, std::span<const Cell> cells, Reason reason) const {
  const Layout& columns = type_->columns;
  Slots slots = columns.defaults();
  for (const Cell& cell : cells) {
    const Field& column = columns.at(cell.column);
    slots.set_value(column, columns.admit(column, cell.value));
  }
  check_free(number);
  object_->edit_row(*type_, number, ChangeSet::whole_row).put(number, RowData{std::move(slots)});

  const Row row(*object_, *type_, number);
  if (object_->is_observed(type_->member)) {
    object_->notify(
        {*type_, Kind::Added, number, columns.zeroes(), row.cells(), nullptr, 0, reason});
  }
  return row;
}

void Record::restore(uint32_t number, RowData row) const {
  check_free(number);
  object_->own_table(*type_).put(number, std::move(row));
}

void Record::swap(uint32_t first, uint32_t second, Reason reason) const {
  check_number(first);
  check_number(second);
  if (first == second || (!contains(first) && !contains(second))) return;

  object_->edit_row(*type_, first, ChangeSet::whole_row);
  Table& rows = object_->edit_row(*type_, second, ChangeSet::whole_row);
  auto was_first = rows.take(first);
  rows.put(first, rows.take(second));
  rows.put(second, std::move(was_first));

  if (!object_->is_observed(type_->member)) return;
  const Slots& none = type_->columns.zeroes();
  object_->notify({*type_, Kind::Swapped, first, none, none, nullptr, second, reason});
}

void Record::clear(Reason reason) const {
  for (const Row row : *this) row.remove(reason);
}

const Table& Record::table() const {
  return object_->table(*type_);
}

void Record::check_free(uint32_t number) const {
  check_number(number);
  if (contains(number)) throw Error("{} already has a row {}", type_->name, number);
}

void Record::check_number(uint32_t number) const {
  if (number < capacity()) return;
  throw Error("{} has room for {} rows, so there is no row {}", type_->name, capacity(), number);
}

}  // namespace throng
