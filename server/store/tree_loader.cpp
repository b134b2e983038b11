#include "throng/store/tree_loader.hpp"

#include "throng/store/field_codec.hpp"

namespace throng {
namespace {

struct Loading {
  Object* object;
  BitSet from_sql;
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

    restore_field(*loading.object, *member, field);
    loading.from_sql.insert(*member);
  }
}

/// SQL wins. The cache may hold a Save value whose batch never committed, so it supplies one only
/// after a change of flag from Cache to Save, when SQL has none.
bool comes_from_cache(const Loading& loading, uint32_t member) {
  const Class& type = loading.object->type();
  if (!type.saved().contains(member)) return type.cached().contains(member);
  return type.property_at(member) && !type.cached().contains(member) &&
         !loading.from_sql.contains(member);
}

void restore_cached(Loadings& loadings, const std::vector<StoredField>& fields) {
  for (const StoredField& field : fields) {
    const auto found = loadings.find(field.object);
    if (found == loadings.end()) continue;

    Object& object = *found->second.object;
    const auto member = member_of(object.type(), field);
    if (!member || !comes_from_cache(found->second, *member)) continue;

    try {
      restore_field(object, *member, field);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // Nothing is promised of a cached value, so one that no longer fits takes its default.
    }
  }
}

ChangeSet not_yet_saved(const Loading& loading) {
  ChangeSet unsaved;
  const Class& type = loading.object->type();
  type.saved().each([&](uint32_t member) {
    if (type.property_at(member) && !loading.from_sql.contains(member)) unsaved.mark(member);
  });
  return unsaved;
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
  for (const auto& [id, loading] : loadings) {
    loaded.unsaved.emplace_back(loading.object, not_yet_saved(loading));
  }
  return loaded;
}

}  // namespace throng
