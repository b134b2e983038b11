#include "throng/replication/schema.hpp"

namespace throng {
namespace {

constexpr Flags visible = Flags::Public | Flags::Private;

/// Where a value is stored is the server's business, and clients have no elements for a Ref.
uint32_t client_flags(Flags flags) {
  return static_cast<uint32_t>(flags) &
         static_cast<uint32_t>(visible | Flags::Upload | Flags::Force);
}

uint32_t quantised_parts(const Field& field) {
  if (field.precision == 0) return 0;
  return with_type(field.type, []<class T>() -> uint32_t {
    if constexpr (Real<T>) return Components<T>().size();
    return 0;
  });
}

void describe(const Field& field, wire::Schema::Field& out) {
  out.set_name(field.name);
  out.set_type(static_cast<wire::Schema::Type>(field.type));
  out.set_flags(client_flags(field.flags));
  out.set_precision(field.precision);
}

FieldSpec spec_from(const wire::Schema::Field& field) {
  if (!wire::Schema::Type_IsValid(field.type())) throw Error("{} has no known type", field.name());

  FieldSpec spec{.name = field.name(),
                 .type = static_cast<Type>(field.type()),
                 .flags = static_cast<Flags>(field.flags()),
                 .precision = field.precision()};
  if (spec.type == Type::String) spec.max_length = longest_max_length;
  return spec;
}

}  // namespace

WireClass::WireClass(const Class& type)
    : is_public(!type.members_with(Flags::Public).empty()),
      for_others(type.members_with(Flags::Public)),
      for_owner(type.members_with(visible)),
      for_owner_now(type.members_with(visible, Flags::Save)),
      numbers(type.member_count()),
      baseline_at(type.member_count()) {
  for_owner.each_in(type.saved(), [&](uint32_t member) { for_owner_saved.insert(member); });

  uint32_t number = 0;
  for_owner.each([&](uint32_t member) {
    numbers[member] = number++;
    baseline_at[member] = baseline_size;
    if (const Field* field = type.property_at(member)) baseline_size += quantised_parts(*field);
  });
}

std::vector<WireClass> wire_classes(const Registry& registry) {
  std::vector<WireClass> all;
  for (const auto& type : registry.classes()) all.emplace_back(*type);
  return all;
}

wire::Schema describe(const Registry& registry) {
  wire::Schema schema;
  for (const auto& type : registry.classes()) {
    wire::Schema::Class& out = *schema.add_classes();
    out.set_name(type->name());
    out.set_parent(type->spec().parent);
    for (const Field& field : type->properties().fields()) {
      if (has(field.flags, visible)) describe(field, *out.add_properties());
    }

    for (const RecordType& record : type->records()) {
      if (!has(record.flags, visible)) continue;
      wire::Schema::Record& table = *out.add_records();
      table.set_name(record.name);
      table.set_rows(record.capacity);
      table.set_flags(client_flags(record.flags));
      for (const Field& column : record.columns.fields()) describe(column, *table.add_columns());
    }
  }
  return schema;
}

std::unique_ptr<const Registry> registry_from(const wire::Schema& schema) {
  Declarations all;
  for (const auto& type : schema.classes()) {
    ClassSpec& spec = all.classes.emplace_back();
    spec.name = type.name();
    spec.parent = type.parent();
    spec.lists_all_members = true;
    for (const auto& field : type.properties()) spec.properties.push_back(spec_from(field));

    for (const auto& table : type.records()) {
      RecordSpec& record = spec.records.emplace_back();
      record.name = table.name();
      record.capacity = table.rows();
      record.flags = static_cast<Flags>(table.flags());
      for (const auto& column : table.columns()) record.columns.push_back(spec_from(column));
    }
  }
  return Registry::build(all);
}

}  // namespace throng
