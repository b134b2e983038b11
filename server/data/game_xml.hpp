#pragma once

#include <filesystem>

#include "throng/data/game_files.hpp"

namespace throng {

/// The folder's LogicClass.xml or Struct/LogicClass.xml, if it has either.
std::optional<std::string> find_class_list(const std::filesystem::path& folder);

/// Reads `class_list`, under `folder`, and every file that it leads to.
GameFiles read_game_xml(const std::filesystem::path& folder, const std::string& class_list,
                        Problems& problems);

/// The same, for the list alone.
GameFiles read_class_list(const std::filesystem::path& folder, const std::string& class_list,
                          Problems& problems);

std::vector<SpawnSpec> read_spawn_file(const std::filesystem::path& folder, const FileMention& file,
                                       Problems& problems);

}  // namespace throng
