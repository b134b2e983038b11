#pragma once

#include <filesystem>
#include <string>

#include "throng/runtime/settings.hpp"

namespace throng {

/// Gives each secret that was not set the contents of its file in DATA/secrets. The first
/// process to need one generates it, readable by its owner only.
Result<> load_secrets(Settings& settings);

/// The token secret of the cluster whose data folder this is.
Result<std::string> read_token_secret(const std::filesystem::path& data_folder);
Result<std::string> read_gm_key(const std::filesystem::path& data_folder);

}  // namespace throng
