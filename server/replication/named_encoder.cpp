#include "throng/replication/named_encoder.hpp"

#include "throng/net/messages.hpp"
#include "throng/replication/named_lists.hpp"

namespace throng::named {
namespace {

enum class Floats : uint8_t { Single, Exact };

/// The list for values of type T.
template <class T, size_t Index = 0, class Lists>
auto& list_for(const Lists& lists) {
  if constexpr (std::same_as<T, std::variant_alternative_t<Index, Value>>) {
    return *std::get<Index>(lists);
  } else {
    return list_for<T, Index + 1>(lists);
  }
}

template <class Message, class T>
void put(Message& out, const T& value, Floats floats) {
  if constexpr (std::same_as<T, double>) {
    constexpr double largest = std::numeric_limits<float>::max();
    out.set_data(static_cast<float>(std::clamp(value, -largest, largest)));
    if (floats == Floats::Exact) out.set_exact(value);
  } else if constexpr (requires { out.set_data(value); }) {
    out.set_data(value);
  } else {
    to_wire(value, *out.mutable_data());
  }
}

template <class Message, class T>
void put_property(Message& out, std::string_view name, const T& value, Floats floats) {
  out.set_property_name(name.data(), name.size());
  put(out, value, floats);
}

template <class Message, class T>
void put_cell(Message& out, uint64_t row, uint64_t column, const T& value, Floats floats) {
  out.set_row(static_cast<int32_t>(row));
  out.set_col(static_cast<int32_t>(column));
  put(out, value, floats);
}

/// The last message in `list` if it is about the same object and record, or else a new one.
template <class List>
auto& group_for(List& list, ObjectId id, std::string_view record = {}) {
  constexpr bool for_record = requires { list.rbegin()->record_name(); };
  bool reusable = !list.empty() && from_wire(list.rbegin()->player_id()) == id;
  if constexpr (for_record) reusable = reusable && list.rbegin()->record_name() == record;
  if (reusable) return *list.rbegin();

  auto& group = *list.Add();
  to_wire(id, *group.mutable_player_id());
  if constexpr (for_record) group.set_record_name(record.data(), record.size());
  return group;
}

void add_property(wire::Changes& out, ObjectId id, std::string_view name, const Value& value,
                  Floats floats) {
  std::visit(
      [&]<class T>(const T& held) {
        auto& group = group_for(list_for<T>(property_lists(&out)), id);
        put_property(*group.add_property_list(), name, held, floats);
      },
      value);
}

void fill_row(wire::RecordAddRowStruct& out, const RowEdit& edit, Floats floats) {
  out.set_row(static_cast<int32_t>(edit.row));
  for (const auto& cell : edit.cells) {
    std::visit(
        [&]<class T>(const T& held) {
          put_cell(*list_for<T>(value_lists(&out)).Add(), edit.row, cell.first, held, floats);
        },
        cell.second);
  }
}

void add_row(wire::Changes& out, ObjectId id, std::string_view record, const RowEdit& edit,
             Floats floats) {
  if (edit.kind == RowEdit::Kind::Remove) {
    group_for(*out.mutable_removed_rows(), id, record).add_remove_row(static_cast<int>(edit.row));
    return;
  }
  if (edit.kind == RowEdit::Kind::Put) {
    fill_row(*group_for(*out.mutable_added_rows(), id, record).add_row_data(), edit, floats);
    return;
  }
  for (const auto& cell : edit.cells) {
    std::visit(
        [&]<class T>(const T& held) {
          auto& group = group_for(list_for<T>(cell_lists(&out)), id, record);
          put_cell(*group.add_property_list(), edit.row, cell.first, held, floats);
        },
        cell.second);
  }
}

RowEdit edit_of(const RecordType& record, uint32_t number, const RowData* row, uint64_t columns) {
  if (!row) return {RowEdit::Kind::Remove, number};

  RowEdit edit{columns == ChangeSet::whole_row ? RowEdit::Kind::Put : RowEdit::Kind::Update,
               number};
  for (const Field& column : record.columns.fields()) {
    if ((columns >> column.index & 1) != 0) {
      edit.cells.emplace_back(column.index, row->cells.value(column));
    }
  }
  return edit;
}

}  // namespace

void add_entry(wire::Changes& out, const Object& object, const BitSet& members) {
  const Class& type = object.type();
  wire::Appearance& appearance = *out.add_entered();
  to_wire(object.id(), *appearance.mutable_id());
  appearance.set_class_name(type.name());
  if (object.parent()) to_wire(object.parent()->id(), *appearance.mutable_parent());

  auto& properties = *out.mutable_entered_properties()->add_multi_player_property();
  auto& records = *out.mutable_entered_records()->add_multi_player_record();
  *properties.mutable_player_id() = appearance.id();
  *records.mutable_player_id() = appearance.id();

  members.each([&](uint32_t member) {
    if (const Field* field = type.property_at(member)) {
      return object.slots().visit(*field, [&]<class T>(const T& value) {
        auto& list = list_for<T>(value_lists(&properties));
        put_property(*list.Add(), field->name, value, Floats::Single);
      });
    }
    const RecordType& record = type.record_at(member);
    wire::ObjectRecordBase& rows = *records.add_record_list();
    rows.set_record_name(record.name);
    object.table(record).each([&](uint32_t number, const RowData& row) {
      fill_row(*rows.add_row_struct(), edit_of(record, number, &row, ChangeSet::whole_row),
               Floats::Single);
    });
  });
}

void add_changes(wire::Changes& out, const Object& object, const ChangeSet& changes,
                 const BitSet& members) {
  changes.members().each_in(members, [&](uint32_t member) {
    if (const Field* field = object.type().property_at(member)) {
      return add_property(out, object.id(), field->name, object.slots().value(*field),
                          Floats::Single);
    }
    const RecordType& record = object.type().record_at(member);
    for (const auto& [key, columns] : changes.rows_of(member)) {
      const RowEdit edit = edit_of(record, key.row, object.table(record).find(key.row), columns);
      add_row(out, object.id(), record.name, edit, Floats::Single);
    }
  });
}

void add_departure(wire::Changes& out, ObjectId id) {
  to_wire(id, *out.add_left());
}

void add_upload(wire::Changes& out, ObjectId id, std::string_view property, const Value& value) {
  add_property(out, id, property, value, Floats::Exact);
}

void add_upload(wire::Changes& out, ObjectId id, std::string_view record, const RowEdit& edit) {
  add_row(out, id, record, edit, Floats::Exact);
}

}  // namespace throng::named
