#include "throng/store/tree_loader.hpp"

#include "throng/core/text.hpp"
#include "throng/store/field_codec.hpp"

namespace throng {
namespace {

struct Loading {
  Object* object;
  BitSet from_sql;
  BitSet saved_when_cached;
  BitSet taken_over;  ///< Save members whose values came from the cache.
};

using Loadings = std::map<ObjectId, Loading>;

Object& create(Objects& objects, const StoredObject& stored) {
  const Class& type = objects.registry().class_named(stored.class_name);
  const Element* prototype = objects.registry().find_element(stored.prototype);
  if (prototype && &prototype->type() == &type) return objects.create(*prototype, stored.id);
  return objects.create(type, stored.id);
}

void restore_saved(Loadings& loadings, const std::vector<StoredField>& fields) {
  for (const StoredField& field : fields) {
    Loading& loading = loadings.at(field.object);
    const auto member = member_of(loading.object->type(), field);
    if (!member || !loading.object->type().saved().contains(*member)) continue;

    if (field.row != StoredField::taken_over) restore_field(*loading.object, *member, field);
    loading.from_sql.insert(*member);
  }
}

std::optional<uint32_t> cached_member_of(const Class& type, const StoredField& field) {
  const auto member = member_of(type, field);
  return member ? member : member_once_called(type, field);
}

void note_saved_members(Loading& loading, const StoredField& list) {
  const std::string names = list.value.value_or("");
  for (const std::string_view name : split(names, " ")) {
    for (const int64_t row : {StoredField::property, int64_t{0}}) {
      const auto member = cached_member_of(loading.object->type(), {{}, std::string(name), row});
      if (member) loading.saved_when_cached.insert(*member);
    }
  }
}

/// SQL wins. The cache may hold a Save value whose batch never committed, so it supplies one only
/// if the member was not yet Save when it was cached, and SQL has none.
bool comes_from_cache(const Loading& loading, uint32_t member) {
  const Class& type = loading.object->type();
  if (!type.saved().contains(member)) return type.cached().contains(member);
  return !loading.saved_when_cached.contains(member) && !loading.from_sql.contains(member);
}

void restore_cached(Loadings& loadings, const std::vector<StoredField>& fields) {
  for (const StoredField& field : fields) {
    if (field.name != saved_members_field || !loadings.contains(field.object)) continue;
    note_saved_members(loadings.at(field.object), field);
  }

  for (const StoredField& field : fields) {
    const auto found = loadings.find(field.object);
    if (found == loadings.end()) continue;

    Loading& loading = found->second;
    const auto member = cached_member_of(loading.object->type(), field);
    if (!member || !comes_from_cache(loading, *member)) continue;

    try {
      restore_field(*loading.object, *member, field);
      if (loading.object->type().saved().contains(*member)) loading.taken_over.insert(*member);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // Nothing is promised of a cached value, so one that no longer fits takes its default.
    }
  }
}

void add_not_yet_saved(const Loading& loading, LoadedTree& loaded) {
  ChangeSet unsaved = everything_in(*loading.object, loading.taken_over);
  const Class& type = loading.object->type();
  type.saved().each([&](uint32_t member) {
    if (type.property_at(member)) {
      if (!loading.from_sql.contains(member)) unsaved.mark(member);
    } else if (loading.taken_over.contains(member)) {
      loaded.notes.push_back(
          {loading.object->id(), type.member_name(member), StoredField::taken_over, ""});
    }
  });
  loaded.unsaved.emplace_back(loading.object, std::move(unsaved));
}

}  // namespace

Flags position_tier(const Class& type) {
  const Field* position = type.properties().find(builtin::position);
  if (position && has(position->flags, Flags::Save)) return Flags::Save;
  return position && has(position->flags, Flags::Cache) ? Flags::Cache : Flags::None;
}

Result<LoadedTree> load_tree(Objects& objects, const StoredTree& tree,
                             const std::vector<StoredField>& cached) {
  Loadings loadings;
  LoadedTree loaded;
  try {
    for (const StoredObject& stored : tree.objects) {
      loadings.emplace(stored.id, Loading{&create(objects, stored)});
    }
    for (const StoredObject& stored : tree.objects) {
      Object* object = loadings.at(stored.id).object;
      if (stored.parent) object->set_parent(loadings.at(stored.parent).object);
      if (stored.id == stored.root) loaded.root = object;
    }
    restore_saved(loadings, tree.fields);
    restore_cached(loadings, cached);
  } catch (const std::exception& error) {
    for (const auto& [id, loading] : loadings) loading.object->destroy();
    return Failure{error.what()};
  }

  const Field* name = loaded.root->type().properties().find(builtin::name);
  if (name && !tree.name.empty() && !loaded.root->is_a(scene_class))
    loaded.root->restore(*name, tree.name);

  const Flags tier = position_tier(loaded.root->type());
  for (const StoredField& field : tier == Flags::Save ? tree.fields : cached) {
    if (tier != Flags::None && field.name == position_scene_field) {
      loaded.position_scene = field.value.value_or("");
    }
  }
  for (const auto& [id, loading] : loadings) add_not_yet_saved(loading, loaded);
  return loaded;
}

}  // namespace throng
