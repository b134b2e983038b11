#pragma once

#include <filesystem>
#include <memory>

#include "throng/core/registry.hpp"
#include "throng/data/files.hpp"

namespace throng::excel {

/// The XML that a folder of workbooks stands for. Nothing has been written yet.
struct Import {
  std::unique_ptr<const Registry> registry;  ///< Null if there was an error.
  FileTexts texts;
};

/// `out` is the data folder that the XML is meant for. It supplies the <Game> and the spawn files
/// that the workbooks do not.
Import read_workbooks(const std::filesystem::path& folder, const std::filesystem::path& out,
                      Problems& problems);

}  // namespace throng::excel
