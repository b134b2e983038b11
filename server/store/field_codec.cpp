#include "throng/store/field_codec.hpp"

#include "throng/data/value_json.hpp"

namespace throng {
namespace {

std::string write_row(const RecordType& record, const RowData& row) {
  Json cells = slots_to_json(record.columns, row.cells);
  if (row.unknown_cells) cells.update(Json::parse(*row.unknown_cells));
  return cells.dump();
}

RowData read_row(const RecordType& record, std::string_view text) {
  const Json cells = parse_json(text).or_throw();
  if (!cells.is_object()) throw Error("a row is not a JSON object");

  RowData row{record.columns.defaults()};
  Json unknown = Json::object();
  for (const auto& [name, cell] : cells.items()) {
    const Field* column = record.columns.find(name);
    if (!column) column = called_now_or_once(record.columns.fields(), name);
    if (column && (column->name == name || !cells.contains(column->name))) {
      row.cells.set_value(*column, stored_value(value_from_json(cell), column->type).or_throw());
    } else {
      unknown[name] = cell;
    }
  }
  if (!unknown.empty()) row.unknown_cells = std::make_shared<const std::string>(unknown.dump());
  return row;
}

}  // namespace

ChangeSet everything_in(const Object& object, const BitSet& members) {
  ChangeSet all;
  members.each([&](uint32_t member) {
    if (object.type().property_at(member)) return all.mark(member);
    object.table(object.type().record_at(member)).each([&](uint32_t number, const RowData&) {
      all.mark_row(member, number, ChangeSet::whole_row);
    });
  });
  return all;
}

void write_fields(const Object& object, const ChangeSet& changes, std::vector<StoredField>& out) {
  changes.members().each([&](uint32_t member) {
    if (const Field* field = object.type().property_at(member)) {
      out.push_back({object.id(), field->name, StoredField::property,
                     to_string(object.slots().value(*field))});
      return;
    }
    const RecordType& record = object.type().record_at(member);
    for (const auto& [key, columns] : changes.rows_of(member)) {
      StoredField& stored = out.emplace_back(StoredField{object.id(), record.name, key.row});
      if (const RowData* row = object.table(record).find(key.row)) {
        stored.value = write_row(record, *row);
      }
    }
  });
}

std::optional<uint32_t> member_of(const Class& type, const StoredField& field) {
  if (field.row == StoredField::property) {
    const Field* property = type.properties().find(field.name);
    return property ? std::optional(property->index) : std::nullopt;
  }
  const RecordType* record = type.find_record(field.name);
  return record ? std::optional(record->member) : std::nullopt;
}

std::optional<uint32_t> member_once_called(const Class& type, const StoredField& field) {
  if (field.row == StoredField::property) {
    const Field* property = called_now_or_once(type.properties().fields(), field.name);
    return property ? std::optional(property->index) : std::nullopt;
  }
  const RecordType* record = called_now_or_once(type.records(), field.name);
  return record ? std::optional(record->member) : std::nullopt;
}

Result<Value> stored_value(const Value& stored, Type type) {
  if (type_of(stored) == type) return stored;

  const std::string text = to_string(stored);
  auto value = parse_value(text, type);
  constexpr size_t digits_that_always_fit = 15;
  const bool may_be_rounded = value && type == Type::Float && text.size() > digits_that_always_fit;
  if (may_be_rounded && parse_value(text, Type::Int) &&
      fmt::format("{:.0f}", std::get<double>(*value)) != text) {
    return failure("{} is too large to be held exactly as a float", text);
  }
  return value;
}

void restore_field(Object& object, uint32_t member, const StoredField& field) {
  const std::string text = field.value.value_or("");
  try {
    if (const Field* property = object.type().property_at(member)) {
      object.restore(*property, stored_value(text, property->type).or_throw());
    } else {
      const RecordType& record = object.type().record_at(member);
      Record(object, record).restore(field.row, read_row(record, text));
    }
  } catch (const std::exception& error) {
    throw Error("the stored {} of {} does not fit its class: {}", field.name, object.describe(),
                error.what());
  }
}

}  // namespace throng
