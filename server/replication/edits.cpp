#include "throng/replication/edits.hpp"

namespace throng {

void check(const RowEdit& edit, const RecordType& record) {
  if (edit.row >= record.capacity) {
    throw Error("{} has room for {} rows", record.name, record.capacity);
  }
  const auto& columns = record.columns.fields();
  for (const auto& [column, value] : edit.cells) {
    if (column >= columns.size()) throw Error("{} has {} columns", record.name, columns.size());
    record.columns.admit(columns[column], value);
  }
}

void apply(const RowEdit& edit, const Record& record, Reason reason) {
  check(edit, record.type());
  const auto& columns = record.type().columns.fields();

  if (edit.kind == RowEdit::Kind::Remove) {
    if (record.contains(edit.row)) record[edit.row].remove(reason);
  } else if (edit.kind == RowEdit::Kind::Update || record.contains(edit.row)) {
    for (const auto& [column, value] : edit.cells) {
      record[edit.row].set(columns[column], value, reason);
    }
  } else {
    std::vector<Cell> cells;
    cells.reserve(edit.cells.size());
    for (const auto& [column, value] : edit.cells) cells.emplace_back(columns[column].name, value);
    record.add_at(edit.row, cells, reason);
  }
}

void restore(const RowEdit& edit, const Record& record) {
  check(edit, record.type());
  const Layout& columns = record.type().columns;
  RowData row{columns.defaults()};
  for (const auto& [column, value] : edit.cells) {
    const Field& field = columns.fields()[column];
    row.cells.set_value(field, columns.admit(field, value));
  }
  record.restore(edit.row, std::move(row));
}

Object& create_copy(Objects& objects, const Class& type, ObjectId id, ObjectId parent) {
  Object* holder = objects.find(parent);
  if (!id) throw Error("a {} has the null id", type.name());
  if (parent && !holder) throw Error("the parent of {} is unknown", to_string(id));

  Object& object = objects.create(type, id);
  object.set_parent(holder);
  return object;
}

}  // namespace throng
