#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace throng {

class Guard;

/// What makes a transaction all or nothing. Inside one, code that changes state notes how to
/// change it back, and code whose effect cannot be taken back leaves it here until success.
/// Outside one, nothing is noted and effects run at once.
class Journal {
 public:
  bool active() const { return depth_ > 0; }

  /// Runs `body`. If it throws, all that it did is undone and the exception goes on. Otherwise
  /// its effects run in order, each under `guard`, unless an outer transaction is still open.
  void run(const std::function<void()>& body, const Guard& guard);

  /// Steps are undone last first, and outside any transaction.
  template <class Step>
  void on_undo(Step&& step) {
    if (active()) undo_.emplace_back(std::forward<Step>(step));
  }

  /// Like `on_undo`, for state that is derived from objects and so must wait for theirs.
  template <class Step>
  void after_undo(Step&& step) {
    if (active()) late_undo_.emplace_back(std::forward<Step>(step));
  }

  template <class Effect>
  void on_success(Effect&& effect) {
    if (active()) {
      effects_.emplace_back(std::forward<Effect>(effect));
    } else {
      effect();
    }
  }

  /// Inside a transaction, keeps the changes that `body` makes from their observers.
  void without_observers(const std::function<void()>& body);
  bool is_quiet() const { return quiet_; }

  /// Whether the effects that are running have met a cycle of observers. Each effect has its own
  /// guard, so unless the observers among them are dropped, the cycle would branch out for ever.
  bool in_cycle() const { return in_cycle_; }

  /// Counts changes that a save batch will carry, so that a caller can tell if a rule made any.
  uint64_t stored_writes() const { return stored_writes_; }
  void count_write(bool stored) { stored_writes_ += stored ? 1 : 0; }

 private:
  using Steps = std::vector<std::function<void()>>;

  struct Savepoint {
    size_t undo;
    size_t late_undo;
    size_t effects;
    uint64_t stored_writes;
  };

  void run_effects(const Guard& guard);
  void roll_back(const Savepoint& start);

  uint32_t depth_ = 0;
  bool running_effects_ = false;
  bool in_cycle_ = false;
  bool quiet_ = false;
  uint64_t stored_writes_ = 0;
  Steps undo_;
  Steps late_undo_;
  Steps effects_;
};

}  // namespace throng
