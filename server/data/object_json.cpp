#include "throng/data/object_json.hpp"

#include "throng/data/value_json.hpp"

namespace throng {
namespace {

Json write_object(const Object& object) {
  Json json{{"id", to_string(object.id())},
            {"class", object.type().name()},
            {"properties", slots_to_json(object.type().properties(), object.slots())},
            {"records", Json::object()},
            {"children", Json::array()}};
  if (object.prototype()) json["prototype"] = object.prototype()->id();

  for (const RecordType& record : object.type().records()) {
    json["records"][record.name] = rows_to_json(object, record);
  }
  for (const Object* child : object.children()) json["children"].push_back(write_object(*child));
  return json;
}

Object& create(Objects& objects, const Json& json, Ids ids) {
  check_keys(json, {"id", "class", "prototype", "properties", "records", "children"});
  ObjectId id;
  if (ids == Ids::Keep) {
    id = std::get<ObjectId>(parse_value(json.value("id", ""), Type::Object).or_throw());
  }

  const Registry& registry = objects.registry();
  const Class& type = registry.class_named(json.at("class").get<std::string>());
  if (!json.contains("prototype")) return objects.create(type, id);

  const Element& prototype = registry.element(json.at("prototype").get<std::string>());
  if (&prototype.type() != &type) throw Error("{} is not a {}", prototype.id(), type.name());
  return objects.create(prototype, id);
}

void read_rows(Object& object, const Record& record, const Json& rows) {
  const Layout& columns = record.type().columns;
  for (const Json& json : rows) {
    RowData row{columns.defaults()};
    for (const auto& [name, value] : json.items()) {
      if (name == row_key) continue;
      const Field& column = columns.at(name);
      row.cells.set_value(column, columns.admit(column, value_from_json(value)));
    }
    record.restore(row_number_in(json).value_or(object.table(record.type()).used.first_absent()),
                   std::move(row));
  }
}

/// Appends to `made` as it goes, so that the caller can undo a failure.
Object& read_object(Objects& objects, const Json& json, Ids ids, std::vector<Object*>& made) {
  Object& object = *made.emplace_back(&create(objects, json, ids));
  const Layout& properties = object.type().properties();
  if (json.contains("properties")) {
    for (const auto& [name, value] : json.at("properties").items()) {
      const Field& field = properties.at(name);
      object.restore(field, properties.admit(field, value_from_json(value)));
    }
  }
  if (json.contains("records")) {
    for (const auto& [name, rows] : json.at("records").items())
      read_rows(object, object.record(name), rows);
  }
  if (json.contains("children")) {
    for (const Json& child : json.at("children")) {
      read_object(objects, child, ids, made).set_parent(&object);
    }
  }
  return object;
}

}  // namespace

std::string to_json(const Object& object) {
  return write_object(object).dump();
}

Result<Handle> from_json(Objects& objects, std::string_view text, Ids ids) {
  std::vector<Object*> made;
  try {
    return Handle(read_object(objects, parse_json(text).or_throw(), ids, made));
  } catch (const std::exception& error) {
    for (Object* object : made) object->destroy();
    return Failure{error.what()};
  }
}

}  // namespace throng
