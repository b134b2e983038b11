#pragma once

#include <filesystem>

namespace throng {

/// The folder that this program is in, where the others are too.
inline std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

/// Where the files that come with Throng are, such as the sample game.
inline std::filesystem::path shared_folder() {
  return program_folder().parent_path() / "share/throng";
}

}  // namespace throng
