#pragma once

#include <exception>
#include <functional>
#include <string>

#include "throng/core/object.hpp"
#include "throng/core/time.hpp"

namespace throng {

/// The boundary between Throng and a game's rules: what a rule throws stops here, and is
/// reported with the handler and the object.
class Guard {
 public:
  explicit Guard(std::function<void(const std::string&)> report) : report_(std::move(report)) {}

  /// Names each handler that takes longer than `limit`.
  struct Stopwatch {
    std::function<Time()> clock;
    Duration limit{};
    std::function<void(const std::string&)> warn;
  };

  void set_stopwatch(Stopwatch stopwatch) { stopwatch_ = std::move(stopwatch); }

  /// Runs `rule`, and says whether it ran to its end. `object` may be null.
  template <class Rule>
  bool run(std::string_view handler, const Object* object, Rule&& rule) const {
    const Time start = stopwatch_.clock ? stopwatch_.clock() : Time();
    bool finished = false;
    try {
      rule();
      finished = true;
    } catch (const std::exception& error) {
      report_(tell(handler, "failed", object, error.what()));
    } catch (...) {
      report_(tell(handler, "failed", object, "it threw something that is not a std::exception"));
    }

    const Duration taken = stopwatch_.clock ? stopwatch_.clock() - start : Duration();
    if (taken > stopwatch_.limit) {
      stopwatch_.warn(tell(handler, "overran the tick", object, fmt::format("{} ms", taken / 1ms)));
    }
    return finished;
  }

 private:
  static std::string tell(std::string_view handler, std::string_view what, const Object* object,
                          std::string_view detail) {
    return object ? fmt::format("{} {} on {}: {}", handler, what, object->describe(), detail)
                  : fmt::format("{} {}: {}", handler, what, detail);
  }

  Stopwatch stopwatch_;
  std::function<void(const std::string&)> report_;
};

}  // namespace throng
