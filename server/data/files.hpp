#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "throng/core/error.hpp"

namespace throng {

inline constexpr size_t largest_data_file = size_t{256} << 20;

/// By path within some folder.
using FileTexts = std::map<std::string, std::string>;

bool is_file(const std::filesystem::path& path);

/// The text of a UTF-8 file. A failure names the cause but not the file.
Result<std::string> read_text_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that no reader sees half of it. Makes missing folders.
Result<> write_text_file(const std::filesystem::path& path, std::string_view text);

/// The same for several files. None is replaced until all have been written beside their places.
Result<> write_text_files(const std::filesystem::path& folder, const FileTexts& texts);

}  // namespace throng
