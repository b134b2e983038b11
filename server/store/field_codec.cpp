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
    if (const Field* column = record.columns.find(name)) {
      row.cells.set_value(*column, convert(value_from_json(cell), column->type).or_throw());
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

void restore_field(Object& object, uint32_t member, const StoredField& field) {
  const std::string text = field.value.value_or("");
  try {
    if (const Field* property = object.type().property_at(member)) {
      object.restore(*property, parse_value(text, property->type).or_throw());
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
