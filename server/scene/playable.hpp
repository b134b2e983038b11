#pragma once

#include <string>
#include <vector>

#include "throng/core/registry.hpp"

namespace throng {

/// What keeps well-formed data from running as a game: no player class, no scene, or a property
/// that Throng reads but that has the wrong type. Empty if nothing does.
std::vector<std::string> why_unplayable(const Registry& registry);

}  // namespace throng
