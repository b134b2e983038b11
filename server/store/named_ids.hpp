#pragma once

#include <string_view>

#include "throng/core/object_id.hpp"

/// Ids that follow from a name, so that every game finds the same persistent object without
/// asking, and the primary key keeps names unique. No IdSource makes one: their top bit is set.
/// They are stored, so the way that they are made must never change.
namespace throng::named_ids {

/// `key` is a Name::key.
ObjectId of_object(std::string_view class_name, std::string_view key);
ObjectId of_scene(std::string_view scene);

/// Whether `of_object` made it.
bool is_object(ObjectId id);

}  // namespace throng::named_ids
