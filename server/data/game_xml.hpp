#pragma once

#include <filesystem>

#include "throng/core/registry.hpp"

namespace throng {

/// Reads `index`, a LogicClass.xml under `folder`, and every file that it leads to.
Declarations read_game_xml(const std::filesystem::path& folder, const std::string& index,
                           Problems& problems);

/// The element file for the elements of exactly that class, leaving out default values.
std::string elements_to_xml(const Registry& registry, const Class& type);

}  // namespace throng
