#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "throng/net/http.hpp"

namespace throng {

/// A folder of web files, held in memory, so that serving one touches no disk and no path from a
/// request can lead anywhere else.
class Pages {
 public:
  static constexpr size_t largest_file = size_t{4} << 20;

  Pages() = default;

  /// A folder that does not exist has no files. Throws if one is too large or cannot be read.
  explicit Pages(const std::filesystem::path& folder);

  bool empty() const { return files_.empty(); }
  const HttpResponse& get(std::string_view path) const;

 private:
  std::map<std::string, HttpResponse, std::less<>> files_;
};

}  // namespace throng
