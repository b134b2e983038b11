#include "throng/game/snapshot.hpp"

#include "throng/data/value_json.hpp"

namespace throng {
namespace {

constexpr size_t most_noted_changes = 1000;

}  // namespace

Snapshot::Snapshot(const Object* object) {
  if (object && object->alive()) add(*object, "");
}

void Snapshot::add(const Object& object, const std::string& path) {
  parts_.try_emplace(path, &object.type().properties(), object.slots());
  for (const RecordType& record : object.type().records()) {
    object.table(record).each([&](uint32_t number, const RowData& row) {
      parts_.try_emplace(fmt::format("{}{}/{}/", path, record.name, number), &record.columns,
                         row.cells);
    });
  }
  for (const Object* child : object.children()) add(*child, child->describe() + '/');
}

std::string Snapshot::changes_to(const Snapshot& later) const {
  Json changes = Json::object();
  const auto compare = [&](const std::string& path, const Part* before, const Part* after) {
    for (const Field& field : (before ? before : after)->layout->fields()) {
      if (changes.size() == most_noted_changes) return;
      if (before && after && before->slots.value(field) == after->slots.value(field)) continue;

      const auto json_in = [&](const Part* part) {
        return part ? value_to_json(part->slots.value(field)) : Json();
      };
      changes[path + field.name] = Json::array({json_in(before), json_in(after)});
    }
  };

  for (const auto& [path, part] : parts_) {
    const auto found = later.parts_.find(path);
    compare(path, &part, found == later.parts_.end() ? nullptr : &found->second);
  }
  for (const auto& [path, part] : later.parts_) {
    if (!parts_.contains(path)) compare(path, nullptr, &part);
  }
  return changes.empty() ? "" : changes.dump();
}

}  // namespace throng
