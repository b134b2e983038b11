#pragma once

#include <filesystem>
#include <map>

namespace throng::cli {

/// Notices saves in a folder of game data or workbooks, by looking at it now and then.
class Watcher {
 public:
  explicit Watcher(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Whether the files have changed, and have then stayed as they are since the last call.
  bool has_settled_on_a_change();

 private:
  using Stamps =
      std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, uintmax_t>>;

  Stamps look() const;

  std::filesystem::path folder_;
  Stamps reported_ = look();
  Stamps last_ = reported_;
};

}  // namespace throng::cli
