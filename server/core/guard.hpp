#pragma once

#include <exception>
#include <functional>
#include <string>

#include "throng/core/object.hpp"

namespace throng {

/// The boundary between Throng and a game's rules: what a rule throws stops here, and is
/// reported with the handler and the object.
class Guard {
 public:
  explicit Guard(std::function<void(const std::string&)> report) : report_(std::move(report)) {}

  /// Runs `rule`, and says whether it ran to its end. `object` may be null.
  template <class Rule>
  bool run(std::string_view handler, const Object* object, Rule&& rule) const {
    try {
      rule();
      return true;
    } catch (const std::exception& error) {
      fail(handler, object, error.what());
    } catch (...) {
      fail(handler, object, "it threw something that is not a std::exception");
    }
    return false;
  }

 private:
  void fail(std::string_view handler, const Object* object, std::string_view cause) const {
    report_(object ? fmt::format("{} failed on {}: {}", handler, object->describe(), cause)
                   : fmt::format("{} failed: {}", handler, cause));
  }

  std::function<void(const std::string&)> report_;
};

}  // namespace throng
