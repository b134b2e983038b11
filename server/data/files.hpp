#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/error.hpp"

namespace throng {

inline constexpr size_t largest_data_file = size_t{256} << 20;

/// By path within some folder.
using FileTexts = std::map<std::string, std::string>;

bool is_file(const std::filesystem::path& path);

/// Every file in a folder and below it, sorted. Links are followed, and hidden files and those
/// that an editor keeps while it works are left out. A folder that does not exist has none.
Result<std::vector<std::filesystem::path>> files_under(const std::filesystem::path& folder);

/// The text of a UTF-8 file. A failure names the cause but not the file.
Result<std::string> read_text_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that no reader sees half of it. Makes missing folders.
Result<> write_text_file(const std::filesystem::path& path, std::string_view text);

/// The same for several files. None is replaced until all have been written beside their places.
Result<> write_text_files(const std::filesystem::path& folder, const FileTexts& texts);

}  // namespace throng
