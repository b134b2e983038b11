#pragma once

#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <fmt/core.h>

namespace throng {

/// A mistake made by calling code, such as a value out of range or a name that does not exist.
/// In a game rule it ends that rule's call and is logged; the process goes on.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Why something that is expected to fail now and then did: bad input, a lost link.
struct Failure {
  std::string message;
};

template <class... Args>
Failure failure(fmt::format_string<Args...> format, Args&&... args) {
  return {fmt::format(format, std::forward<Args>(args)...)};
}

/// A value or a Failure. `Result<>` carries no value.
template <class T = std::monostate>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Failure failure) : state_(std::in_place_index<1>, std::move(failure)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

  const Failure& failure() const { return std::get<1>(state_); }
  const std::string& error() const { return failure().message; }

  /// For callers that have no remedy: the value, or an Error with the failure's message.
  T or_throw() && {
    if (!*this) throw Error("{}", error());
    return std::move(**this);
  }

 private:
  std::variant<T, Failure> state_;
};

[[noreturn]] void broken_invariant(std::string_view invariant, const std::source_location& where);

/// Aborts if `holds` is false, in release builds too.
inline void ensure(bool holds, std::string_view invariant,
                   const std::source_location& where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    broken_invariant(invariant, where);
  }
}

}  // namespace throng
