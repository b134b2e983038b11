#pragma once

#include <functional>
#include <map>
#include <span>

#include "throng/core/object.hpp"

namespace throng {

/// The C++ functions that scripts may call, by name.
class Exposed {
 public:
  /// What passes either way: nothing, a truth, a value or an object.
  using Argument = std::variant<std::monostate, bool, Value, Object*>;

  template <class Outcome, class... Parameters>
  void add(std::string name, std::function<Outcome(Parameters...)> function) {
    add(std::move(name), sizeof...(Parameters), [function](std::span<const Argument> given) {
      const auto call = [&]<size_t... Index>(std::index_sequence<Index...>) -> Outcome {
        return function(unpack<std::remove_cvref_t<Parameters>>(given[Index], Index)...);
      };
      if constexpr (std::is_void_v<Outcome>) {
        call(std::index_sequence_for<Parameters...>());
        return Argument();
      } else {
        return pack(call(std::index_sequence_for<Parameters...>()));
      }
    });
  }

  /// Throws an Error if there is no such function, or the arguments do not suit it.
  Argument call(std::string_view name, std::span<const Argument> arguments) const;

 private:
  using Function = std::function<Argument(std::span<const Argument>)>;

  void add(std::string name, size_t parameters, Function function);

  template <class T>
  static const T& held(const Argument& argument, size_t index, std::string_view noun) {
    if (!std::holds_alternative<T>(argument))
      throw Error("argument {} must be {}", index + 1, noun);
    return std::get<T>(argument);
  }

  template <class T>
  static decltype(auto) unpack(const Argument& argument, size_t index) {
    if constexpr (std::same_as<T, Object>) {
      return *held<Object*>(argument, index, "an object");
    } else if constexpr (std::same_as<T, bool>) {
      return held<bool>(argument, index, "true or false");
    } else {
      if constexpr (std::same_as<T, ObjectId>) {
        if (Object* const* object = std::get_if<Object*>(&argument)) return (*object)->id();
      }
      const Type type = type_of(T{});
      return T(
          std::get<T>(convert(held<Value>(argument, index, to_string(type)), type).or_throw()));
    }
  }

  static Argument pack(Object& object) { return &object; }
  static Argument pack(Object* object) { return object; }
  static Argument pack(std::same_as<bool> auto truth) { return truth; }
  static Argument pack(Value value) { return value; }

  std::map<std::string, std::pair<size_t, Function>, std::less<>> functions_;
};

}  // namespace throng
