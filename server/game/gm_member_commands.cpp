#include "throng/core/text.hpp"
#include "throng/data/object_json.hpp"
#include "throng/data/value_json.hpp"
#include "throng/game/gm_builtins.hpp"

namespace throng {
namespace {

using gm::Role;

constexpr Reason by_gm = "gm";

gm::Json read_member(const GmCall& call) {
  const std::string& name = call.text("PROPERTY");
  const RecordType* record = call.object->type().find_record(name);
  if (!record) return {{"value", value_to_json(call.object->get(name))}};
  return {{"value", rows_to_json(*call.object, *record)}};
}

/// An object that is not in play is let go at once, and only its stored members last.
void check_lasts(const GmCall& call, const std::string& name) {
  const Class& type = call.object->type();
  const RecordType* record = type.find_record(name);
  const Flags flags = record ? record->flags : type.properties().at(name).flags;
  if (!call.object->root().pinned() || call.object->find_node()) return;
  if (has(flags, Flags::Save) || has(flags, Flags::Cache)) return;
  throw Refusal("{} is neither Save nor Cache, and {} is in no scene", name, call.text("OBJECT"));
}

Json json_argument(const std::string& text) {
  auto json = parse_json(text);
  if (!json) throw Refusal("{} is not JSON: {}", in_quotes(text), json.error());
  return std::move(*json);
}

void check_may_be_child(const Game& game, const Properties& child) {
  if (!child.is_a(scene_class) && !child.is_a(game.registry().game().player_class)) return;
  throw Refusal("a {} cannot be a child", child.type().name());
}

/// It goes in its "@row", or else the lowest free one.
void put_row(const Record& record, const Json& row) {
  if (!row.is_object()) throw Refusal("a row is a JSON object, such as {{\"Count\": 1}}");
  std::vector<Cell> cells;
  for (auto cell = row.begin(); cell != row.end(); ++cell) {
    if (cell.key() != row_key) cells.emplace_back(cell.key(), value_from_json(cell.value()));
  }
  if (!row.contains(row_key) && record.full()) throw Refusal("{} is full", record.type().name);

  const auto number = row_number_in(row);
  number ? record.add_at(*number, cells, by_gm) : record.add(cells, by_gm);
}

void replace_rows(const Record& record, const Json& rows) {
  if (!rows.is_array())
    throw Refusal("{} is a record: give a JSON array of rows", record.type().name);
  record.clear(by_gm);
  for (const Json& row : rows) put_row(record, row);
}

gm::Json set_member(const GmCall& call) {
  const std::string& name = call.text("PROPERTY");
  check_lasts(call, name);
  if (name == builtin::name.name && call.object->pinned()) {
    throw Refusal("Name is what it is stored under, and cannot be changed");
  }
  const Node* node = call.object->parent() ? nullptr : call.object->find_node();
  if (name == builtin::position.name && node) {
    node->scene().shape().check_contains(call.get<Vector3>("VALUE"), node->scene().name());
  }

  if (call.object->type().find_record(name)) {
    replace_rows(call.object->record(name), json_argument(call.text("VALUE")));
  } else {
    call.object->set(name, call.text("VALUE"), by_gm);
  }
  return read_member(call);
}

gm::Json set_row(const GmCall& call) {
  check_lasts(call, call.text("PROPERTY"));
  const Record record = call.object->record(call.text("PROPERTY"));
  const auto number = call.get<int64_t>("ROW");
  if (number < 0 || number >= record.capacity()) {
    throw Refusal("ROW is from 0 to {}", record.capacity() - 1);
  }

  const auto row = static_cast<uint32_t>(number);
  Json cells = call.has("JSON") ? json_argument(call.text("JSON")) : Json();
  if (!call.has("JSON")) {
    record[row].remove(by_gm);
  } else if (record.contains(row) && cells.is_object()) {
    cells.erase(row_key);
    for (const auto& [column, cell] : cells.items())
      record[row].set(column, value_from_json(cell), by_gm);
  } else {
    if (cells.is_object()) cells[row_key] = row;
    put_row(record, cells);
  }
  return read_member(call);
}

/// A grant may have waited while what it names was renamed.
void take_grant(Object& recipient, const wire::Grant& grant) {
  const Class& type = recipient.type();
  if (const RecordType* record = called_now_or_once(type.records(), grant.what())) {
    const Json given = parse_json(grant.value()).or_throw();
    Json row = given.is_object() ? Json::object() : given;
    for (auto cell = given.begin(); given.is_object() && cell != given.end(); ++cell) {
      const Field* column = called_now_or_once(record->columns.fields(), cell.key());
      row[column ? column->name : cell.key()] = cell.value();
    }
    return put_row(Record(recipient, *record), row);
  }
  if (grant.value().empty()) {
    recipient.add_child(grant.what());
    return;
  }
  const Value amount = parse_value(grant.value(), Type::Int).or_throw();
  const Field* property = called_now_or_once(type.properties().fields(), grant.what());
  if (!property) property = &type.properties().at(grant.what());
  recipient.add({{}, property->name}, std::get<int64_t>(amount), by_gm);
}

/// Only what adds, so that nothing that happens before it arrives can make it wrong.
wire::Grant checked_grant(const GmCall& call) {
  wire::Grant grant;
  grant.set_what(call.text("WHAT"));
  const Class& type = call.object->type();
  if (type.find_record(grant.what())) {
    Json row = json_argument(call.text("VALUE"));
    if (row.is_object()) row.erase(row_key);
    grant.set_value(row.dump());
  } else if (call.has("VALUE") || type.properties().find(grant.what())) {
    if (call.get<int64_t>("VALUE") <= 0)
      throw Refusal("a grant is above zero; use set to take away");
    grant.set_value(call.text("VALUE"));
  } else {
    check_may_be_child(call.game, call.game.registry().element(grant.what()));
  }
  return grant;
}

gm::Json send_grant(const GmCall& call) {
  const wire::Grant grant = checked_grant(call);
  if (!call.object->pinned()) throw Refusal("only a persistent object can get mail");
  if (call.has("VALUE")) check_lasts(call, grant.what());

  // Tried and undone, so that a mistake is refused now rather than stuck for ever. A record may be
  // full today and not tomorrow, so it is tried empty.
  struct Rehearsed {};
  try {
    call.game.transact([&] {
      if (call.object->type().find_record(grant.what())) call.object->record(grant.what()).clear();
      take_grant(*call.object, grant);
      throw Rehearsed();
    });
  } catch (const Rehearsed&) {
    call.game.mail(call.object->id(), grant);
  }
  return {};
}

/// Observers are not told: they would hand out again the rewards that the snapshot holds.
gm::Json restore_snapshot(const GmCall& call) {
  Object& object = *call.object;
  const Json json = json_argument(call.text("JSON"));
  for (const char* part : {"class", "properties", "records", "children"}) {
    if (!json.contains(part)) throw Refusal("that is not a whole export: it has no \"{}\"", part);
  }
  if (json.contains("id") && json["id"] != to_string(object.id())) {
    throw Refusal("that is the export of another object; to copy it here, remove its \"id\"");
  }

  Object& snapshot = *from_json(call.game.objects(), call.text("JSON")).or_throw();
  const Class& type = object.type();
  if (&snapshot.type() != &type)
    throw Refusal("that is a {}, not a {}", snapshot.type().name(), type.name());

  call.game.objects().journal().without_observers([&] {
    type.members_with(Flags::Save | Flags::Cache).each([&](uint32_t member) {
      const Field* field = type.property_at(member);
      if (!field) {
        const RecordType& record = type.record_at(member);
        replace_rows(Record(object, record), rows_to_json(snapshot, record));
      } else if (field->name != builtin::position.name && field->name != builtin::name.name) {
        object.set(*field, snapshot.slots().value(*field));
      }
    });
  });
  while (!object.children().empty()) object.children().back()->destroy();
  for (Object* child : std::vector(snapshot.children())) {
    check_may_be_child(call.game, *child);
    child->set_parent(&object);
  }
  snapshot.destroy();
  return {};
}

}  // namespace

void add_member_commands(Game& game) {
  GmCommands& commands = game.commands();
  const auto whole = [](const GmCall& call) { return gm::Json::parse(to_json(*call.object)); };

  commands.add("inspect OBJECT", "Show every property, record and child", Role::Viewer, whole);
  commands.add("export OBJECT", "Print all of it as JSON, for restore", Role::Viewer, whole);
  commands.add("get OBJECT PROPERTY", "Show a property or a record", Role::Viewer, read_member);
  commands.add("watch OBJECT PROPERTY", "Show it again whenever it changes", Role::Viewer,
               read_member);
  commands.add("set OBJECT PROPERTY VALUE...", "Set a property, or replace a record's rows",
               Role::Admin, set_member);
  commands.add("row OBJECT PROPERTY ROW [JSON...]", "Set cells of a record's row, or remove it",
               Role::Admin, set_row);
  commands.add("grant OBJECT WHAT [VALUE...]",
               "Mail an amount of an int, a row of a record, or a child", Role::Admin, send_grant);
  commands.add("restore OBJECT JSON...", "Replace stored members and children with an export's",
               Role::Admin, restore_snapshot);
  game.on_mail<wire::Grant>(take_grant);
}

}  // namespace throng
