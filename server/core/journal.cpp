#include "throng/core/journal.hpp"

#include <absl/cleanup/cleanup.h>

#include "throng/core/guard.hpp"

namespace throng {

void Journal::run(const std::function<void()>& body, const Guard& guard) {
  const Savepoint start{undo_.size(), late_undo_.size(), effects_.size(), stored_writes_};
  ++depth_;
  try {
    body();
  } catch (...) {
    --depth_;
    roll_back(start);
    throw;
  }
  if (--depth_ > 0) return;

  undo_.clear();
  late_undo_.clear();
  run_effects(guard);
}

void Journal::without_observers(const std::function<void()>& body) {
  const bool was_quiet = std::exchange(quiet_, true);
  const absl::Cleanup restore = [&] { quiet_ = was_quiet; };
  body();
}

void Journal::run_effects(const Guard& guard) {
  const bool is_nested = std::exchange(running_effects_, true);
  for (const auto& effect : std::exchange(effects_, {})) {
    guard.run("what follows a transaction", nullptr, [&] {
      try {
        effect();
      } catch (const EndlessCycle&) {
        in_cycle_ = true;
        throw;
      }
    });
  }
  running_effects_ = is_nested;
  in_cycle_ &= is_nested;
}

void Journal::roll_back(const Savepoint& start) {
  const uint32_t depth = std::exchange(depth_, 0);
  for (; undo_.size() > start.undo; undo_.pop_back()) undo_.back()();
  for (size_t step = late_undo_.size(); step > start.late_undo; --step) late_undo_[step - 1]();

  // What they derived may rest on an outer transaction's changes, so its failure runs them again.
  if (depth == 0) late_undo_.clear();
  effects_.resize(start.effects);
  stored_writes_ = start.stored_writes;
  depth_ = depth;
}

}  // namespace throng
