#pragma once

#include "throng/core/problems.hpp"
#include "throng/data/files.hpp"

/// What an import does to the folder that it writes to, which may hold files written by hand.
namespace throng::excel {

/// The first line of each file that an import may replace at will.
inline constexpr std::string_view banner =
    "<!-- Made by `throng import`. Change the workbooks, not this file. -->\n";

bool is_imported(const std::filesystem::path& path);

/// Adds to `texts` a copy of each hand-written file that they would replace with something else.
void back_up_hand_written(const std::filesystem::path& out, FileTexts& texts, Problems& problems);

/// Writes the files that differ, and removes those of an earlier import that are no longer needed.
/// Returns how many it changed.
Result<size_t> write_import(const std::filesystem::path& out, FileTexts texts);

}  // namespace throng::excel
