#include "throng/core/class_builder.hpp"

#include <set>

#include "throng/core/registry.hpp"
#include "throng/core/text.hpp"

namespace throng {
namespace {

constexpr Flags visible = Flags::Public | Flags::Private;

std::string type_name(const FieldSpec& spec) {
  return std::string(to_string(spec.type));
}

std::string type_name(const RecordSpec& /*spec*/) {
  return "record";
}

/// Adds `own` to `all`. A member that is declared again keeps its position.
template <class Spec>
void merge(std::vector<Spec>& all, const std::vector<Spec>& own, Problems& problems) {
  for (const Spec& spec : own) {
    const auto earlier = std::ranges::find(all, spec.name, &Spec::name);
    if (earlier == all.end()) {
      all.push_back(spec);
    } else if (type_name(*earlier) == type_name(spec)) {
      if (has(earlier->flags, Flags::Save) && !has(spec.flags, Flags::Save)) {
        problems.warning(spec.place, "{} replaces the one at {}, and is not Save as that is",
                         spec.name, earlier->place);
      }
      *earlier = spec;
    } else {
      problems.error(spec.place, "property {} is {} here, but {} at {}; use one type", spec.name,
                     type_name(spec), type_name(*earlier), earlier->place);
    }
  }
}

ClassSpec inherit(const ClassSpec& spec, const Class* parent, Problems& problems) {
  ClassSpec all = parent ? parent->spec() : ClassSpec{};
  all.name = spec.name;
  all.parent = spec.parent;
  all.place = spec.place;
  merge(all.properties, spec.properties, problems);
  merge(all.records, spec.records, problems);
  for (const std::string& component : spec.components) {
    if (!std::ranges::contains(all.components, component)) all.components.push_back(component);
  }
  return all;
}

Field build_field(std::string_view noun, const FieldSpec& spec, const Registry& registry,
                  Problems& problems) {
  check_name(noun, spec.name, spec.place, problems);
  auto field = Field::from(spec, registry);
  if (field) return std::move(*field);

  problems.error(spec.place, "{} {}: {}", noun, spec.name, field.error());
  return Field{{.name = spec.name, .type = spec.type, .place = spec.place}};
}

void check_property(const FieldSpec& spec, Problems& problems) {
  if (spec.name == "Id") {
    problems.error(spec.place, "a property cannot be called Id, which is the key of an element");
  }
  const bool is_checked = spec.name == builtin::position.name || spec.name == builtin::speed.name;
  if (is_checked && has(spec.flags, Flags::Upload)) {
    problems.error(spec.place, "property {}: Upload would let a client skip the movement check",
                   spec.name);
  }
}

template <class Spec>
void check_upload_is_seen(const Spec& spec, Problems& problems) {
  if (has(spec.flags, Flags::Upload) && !has(spec.flags, visible)) {
    problems.error(spec.place, "{}: Upload needs Private or Public, so that its owner has it",
                   spec.name);
  }
}

template <class Spec>
void check_renames(const std::vector<Spec>& specs, Problems& problems) {
  std::set<std::string_view> names;
  for (const Spec& spec : specs) names.insert(spec.name);

  for (const Spec& spec : specs) {
    if (spec.renamed_from.empty()) continue;
    check_name("RenamedFrom", spec.renamed_from, spec.place, problems);
    if (names.insert(spec.renamed_from).second) continue;
    problems.error(spec.place, "{}: RenamedFrom is {}, but that name is still in use", spec.name,
                   spec.renamed_from);
  }
}

RecordType build_record(const RecordSpec& spec, const Registry& registry, Problems& problems) {
  check_name("record", spec.name, spec.place, problems);
  check_upload_is_seen(spec, problems);
  if (spec.capacity < 1 || spec.capacity > most_rows) {
    problems.error(spec.place, "record {}: Row must be from 1 to {}", spec.name, most_rows);
  }
  if (spec.columns.empty() || spec.columns.size() > most_columns) {
    problems.error(spec.place, "record {} must have from 1 to {} columns", spec.name, most_columns);
  }

  check_renames(spec.columns, problems);

  std::vector<Field> columns;
  std::set<std::string> names;
  for (FieldSpec column : spec.columns) {
    if (!names.insert(column.name).second) {
      problems.error(column.place, "record {} has two columns called {}", spec.name, column.name);
    }
    if (has(column.flags, visible | Flags::Save | Flags::Cache | Flags::Upload)) {
      problems.error(column.place, "column {}: only Ref and Force apply to a single column",
                     column.name);
    }
    if (has(spec.flags, Flags::Force)) column.flags = column.flags | Flags::Force;
    if (has(spec.flags, Flags::Ref) && column.type == Type::String) {
      column.flags = column.flags | Flags::Ref;
    }
    columns.push_back(build_field("column", column, registry, problems));
  }
  return {spec.name,
          spec.description,
          spec.flags,
          static_cast<uint32_t>(spec.capacity),
          Layout(spec.name, "column", std::move(columns)),
          spec.renamed_from};
}

}  // namespace

void check_name(std::string_view noun, const std::string& name, const std::string& place,
                Problems& problems) {
  if (is_identifier(name) && name.size() <= longest_name) return;
  problems.error(place, "{} {}: a name is up to {} letters, digits and underscores, {}", noun,
                 in_quotes(name), longest_name, "and does not start with a digit");
}

std::unique_ptr<Class> build_class(const ClassSpec& spec, const Class* parent,
                                   const Registry& registry, Problems& problems) {
  check_name("class", spec.name, spec.place, problems);
  const Class* donor = spec.lists_all_members ? nullptr : parent;
  const auto fits = [](const ClassSpec& some) {
    return some.properties.size() + some.records.size() <= most_members;
  };
  ClassSpec all = fits(spec) ? inherit(spec, donor, problems) : spec;
  if (!fits(all)) {
    problems.error(spec.place, "class {} has more than {} members", spec.name, most_members);
    all = inherit({.name = spec.name}, donor, problems);
  }
  check_renames(all.properties, problems);
  check_renames(all.records, problems);

  std::vector<Field> properties;
  for (const FieldSpec& property : all.properties) {
    check_property(property, problems);
    check_upload_is_seen(property, problems);
    properties.push_back(build_field("property", property, registry, problems));
  }

  std::vector<RecordType> records;
  for (const RecordSpec& record : all.records) {
    if (std::ranges::contains(all.properties, record.name, &FieldSpec::name)) {
      problems.error(record.place, "{} is both a record and a property", record.name);
    }
    records.push_back(build_record(record, registry, problems));
  }
  return std::make_unique<Class>(std::move(all), parent, registry.classes().size(),
                                 std::move(properties), std::move(records));
}

}  // namespace throng
