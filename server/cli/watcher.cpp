#include "watcher.hpp"

#include <utility>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"

namespace throng::cli {

bool Watcher::has_settled_on_a_change() {
  const Stamps before = std::exchange(last_, look());
  return last_ == before && std::exchange(reported_, last_) != last_;
}

Watcher::Stamps Watcher::look() const {
  Stamps stamps;
  std::error_code ignored;
  const auto files = files_under(folder_);
  if (!files) return last_;

  for (const std::filesystem::path& path : *files) {
    for (const char* ending : {".xml", ".json", ".lua", ".proto", ".xlsx", ".xlsm"}) {
      if (!has_ending(path.native(), ending)) continue;
      stamps[path] = {last_write_time(path, ignored), file_size(path, ignored)};
    }
  }
  return stamps;
}

}  // namespace throng::cli
