#include "throng/store/shape.hpp"

#include <set>

#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

Part part_with(Flags flags, std::string_view form) {
  if (has(flags, Flags::Save)) return {std::string(form), "Save"};
  return {std::string(Part::no_values), "Cache", std::string(form)};
}

std::string unless_empty(const std::string& old_name, const std::string& path) {
  return old_name.empty() ? "" : path;
}

void add_parts(const Class& type, uint32_t member, std::vector<DeclaredPart>& parts) {
  if (const Field* property = type.property_at(member)) {
    parts.push_back({{type.name(), property->name},
                     part_with(property->flags, to_string(property->type)),
                     property->renamed_from,
                     member});
    return;
  }

  const RecordType& record = type.record_at(member);
  const std::string path = record.name + "[]";
  parts.push_back({{type.name(), path},
                   part_with(record.flags, std::to_string(record.capacity)),
                   unless_empty(record.renamed_from, record.renamed_from + "[]"),
                   member});
  for (const Field& column : record.columns.fields()) {
    parts.push_back({{type.name(), path + '.' + column.name},
                     part_with(record.flags, to_string(column.type)),
                     unless_empty(column.renamed_from, path + '.' + column.renamed_from),
                     member,
                     &column});
  }
}

}  // namespace

Shape read_shape(Sql& sql) {
  Shape shape;
  for (const SqlRow& row :
       sql.run("SELECT class, path, form, tier, cached_form, renamed_to FROM shape").rows) {
    shape[{row.text(0), row.text(1)}] = {row.text(2), row.text(3), row.text(4), row.text(5)};
  }
  return shape;
}

void write_shape(Sql& sql, const Shape& before, const Shape& after) {
  BulkStatement put(
      sql, {"REPLACE INTO shape (class, path, form, tier, cached_form, renamed_to) VALUES ",
            "(?,?,?,?,?,?)"});
  for (const auto& [name, part] : after) {
    if (before.contains(name) && before.at(name) == part) continue;
    put.add({name.class_name, name.path, part.form, part.tier, part.cached_form, part.renamed_to});
  }
  put.finish();

  BulkStatement erase(sql, {"DELETE FROM shape WHERE ", "(class = ? AND path = ?)", " OR "});
  for (const auto& [name, part] : before) {
    if (!after.contains(name)) erase.add({name.class_name, name.path});
  }
  erase.finish();
}

std::vector<DeclaredPart> declared_parts(const Registry& registry) {
  std::vector<DeclaredPart> parts;
  for (const auto& type : registry.classes()) {
    parts.push_back({{type->name(), ""}, part_with(Flags::Save, "class")});
    type->members_with(Flags::Save | Flags::Cache).each([&](uint32_t member) {
      add_parts(*type, member, parts);
    });
  }
  return parts;
}

std::string fingerprint_of(const std::vector<DeclaredPart>& parts) {
  std::set<std::string> lines;
  for (const DeclaredPart& each : parts)
    lines.insert(each.name.text() + ' ' + each.part.form + '\n');

  std::string all;
  for (const std::string& line : lines) all += line;
  return crypto::to_base64(crypto::sign("shape", all));
}

}  // namespace throng
