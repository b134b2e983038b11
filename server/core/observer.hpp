#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "throng/core/record.hpp"

namespace throng {

/// One callback on one member. `before` and `now` point to values of a property's own type; for a
/// record, `now` points to a RecordChange.
struct Observer {
  using Callback = std::function<void(Object&, const void* before, const void* now, Reason)>;

  Callback callback;
  uint32_t member = 0;  ///< Used by observers of a single object.
  bool cancelled = false;
};

using ObserverList = std::vector<std::shared_ptr<Observer>>;

/// All that a typed set needs to know of one property of one class, found with one array read.
struct Setter {
  const Field* field = nullptr;
  const Observer* only_observer = nullptr;  ///< Set if the class has exactly one.
  uint32_t offset = 0;
  uint32_t member = 0;
  bool observed = false;
  bool saved = false;
};

/// Ends an observer. Dropping a Subscription leaves its observer in place.
class Subscription {
 public:
  Subscription() = default;
  explicit Subscription(const std::shared_ptr<Observer>& observer) : observer_(observer) {}

  /// Takes effect at once, even from inside the observer itself.
  void cancel() const {
    if (const auto observer = observer_.lock()) observer->cancelled = true;
  }

 private:
  std::weak_ptr<Observer> observer_;
};

/// Wraps `(Object&, T before, T now)` or `(Object&, T before, T now, Reason)`.
template <class T, class Function>
Observer::Callback property_callback(Function function) {
  return [function = std::move(function)](Object& object, const void* before, const void* now,
                                          Reason reason) mutable {
    const T& old_value = *static_cast<const T*>(before);
    const T& new_value = *static_cast<const T*>(now);
    if constexpr (std::invocable<Function&, Object&, const T&, const T&, Reason>) {
      function(object, old_value, new_value, reason);
    } else {
      function(object, old_value, new_value);
    }
  };
}

/// Wraps `(Object&, const RecordChange&)`.
template <class Function>
Observer::Callback record_callback(Function function) {
  return [function = std::move(function)](Object& object, const void* /*before*/, const void* now,
                                          Reason /*reason*/) mutable {
    function(object, *static_cast<const RecordChange*>(now));
  };
}

}  // namespace throng
