#pragma once

#include <filesystem>
#include <string>

#include "throng/runtime/settings.hpp"

namespace throng {

/// The contents of DATA/secrets/NAME. The first process to need it generates it, readable by its
/// owner only.
Result<std::string> obtain_secret(const std::filesystem::path& data_folder,
                                  const std::string& name);

/// Obtains each of Throng's own secrets that was not set.
Result<> load_secrets(Settings& settings);

/// The token secret of the cluster whose data folder this is.
Result<std::string> read_token_secret(const std::filesystem::path& data_folder);
Result<std::string> read_gm_key(const std::filesystem::path& data_folder);

}  // namespace throng
