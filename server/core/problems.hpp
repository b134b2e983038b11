#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/core/error.hpp"

namespace throng {

/// Everything found wrong with a set of files, so that one run reports it all.
class Problems {
 public:
  template <class... Args>
  void error(std::string_view place, fmt::format_string<Args...> format, Args&&... args) {
    add(errors_, place, fmt::format(format, std::forward<Args>(args)...));
  }

  template <class... Args>
  void warning(std::string_view place, fmt::format_string<Args...> format, Args&&... args) {
    add(warnings_, place, fmt::format(format, std::forward<Args>(args)...));
  }

  const std::vector<std::string>& errors() const { return errors_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The errors, one to a line.
  Failure as_failure() const;

 private:
  static void add(std::vector<std::string>& list, std::string_view place, std::string_view what);

  std::vector<std::string> errors_;
  std::vector<std::string> warnings_;
};

}  // namespace throng
