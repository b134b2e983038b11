#pragma once

#include <filesystem>

#include "throng/core/registry.hpp"
#include "throng/data/game_files.hpp"

namespace throng::excel {

/// Writes a formatted workbook for each class and fragment, which `read_workbooks` turns into the
/// same data. `registry` was built from `files`. It replaces no workbook, because a designer's may
/// hold more than the data: it then throws an Error, having written nothing. Returns how many.
size_t write_starter_books(const GameFiles& files, const Registry& registry,
                           const std::filesystem::path& folder);

}  // namespace throng::excel
