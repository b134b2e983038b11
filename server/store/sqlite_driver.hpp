#pragma once

#include <filesystem>
#include <memory>

#include "throng/store/sql.hpp"

namespace throng {

/// Any number of connections, in any number of processes, may share the file.
std::unique_ptr<Sql> open_sqlite(const std::filesystem::path& file);

}  // namespace throng
