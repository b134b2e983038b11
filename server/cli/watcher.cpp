#include "watcher.hpp"

#include <utility>

#include "throng/core/text.hpp"

namespace throng::cli {

bool Watcher::has_settled_on_a_change() {
  const Stamps before = std::exchange(last_, look());
  return last_ == before && std::exchange(reported_, last_) != last_;
}

Watcher::Stamps Watcher::look() const {
  Stamps stamps;
  std::error_code ignored;
  for (std::filesystem::recursive_directory_iterator next(folder_, ignored), end; next != end;
       next.increment(ignored)) {
    const std::filesystem::path& path = next->path();
    if (path.filename().string().starts_with("~$")) continue;
    for (const char* ending : {".xml", ".json", ".lua", ".proto", ".xlsx", ".xlsm"}) {
      if (!equal_ignoring_case(path.extension().string(), ending)) continue;
      stamps[path] = {next->last_write_time(ignored), next->file_size(ignored)};
    }
  }
  return stamps;
}

}  // namespace throng::cli
