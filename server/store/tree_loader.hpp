#pragma once

#include <map>

#include "throng/core/objects.hpp"
#include "throng/store/stored.hpp"

namespace throng {

/// Stored beside a root's Position, in the same tier: the scene that it is a position in.
inline constexpr const char* position_scene_field = "@scene";

/// In the cache, for an object that has members with both flags: their names.
inline constexpr const char* saved_members_field = "@saved";

/// The tier that keeps the class's Position: Save, Cache or None.
Flags position_tier(const Class& type);

struct LoadedTree {
  Object* root = nullptr;
  std::string position_scene;

  /// For each object, what SQL should hold and does not yet: Save members that are new to the
  /// class. Writing them at once keeps a later change of Default from changing a player.
  std::vector<std::pair<Object*, ChangeSet>> unsaved;
  std::vector<StoredField> notes;  ///< To be written with those.
};

/// Makes live objects from both tiers, without calling observers. Stored fields that the classes
/// no longer have are left alone. If anything saved would be lost, it fails and makes nothing.
Result<LoadedTree> load_tree(Objects& objects, const StoredTree& tree,
                             const std::vector<StoredField>& cached);

}  // namespace throng
