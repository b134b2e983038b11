#include "throng/core/value.hpp"

#include <array>
#include <bit>
#include <charconv>

#include <fmt/ranges.h>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"

namespace throng {
namespace {

struct TypeWords {
  std::string_view name;
  std::string_view expected;
};

constexpr std::array<TypeWords, 6> type_words{{
    {"int", "a whole number, such as 42"},
    {"float", "a number, such as 2.5"},
    {"string", "text"},
    {"object", "an object id, such as 7-1024, or 0"},
    {"vector2", "two numbers, such as 1,2.5"},
    {"vector3", "three numbers, such as 1,0,2.5"},
}};

template <class Number>
bool parse_number(std::string_view text, Number& number) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if constexpr (std::floating_point<Number>) {
    if (text.ends_with('f') || text.ends_with('F')) text.remove_suffix(1);
  }
  const auto [end, status] = std::from_chars(text.begin(), text.end(), number);
  return status == std::errc{} && end == text.end() && std::isfinite(number);
}

bool parse(std::string_view text, int64_t& value) {
  return parse_number(text, value);
}

bool parse(std::string_view text, double& value) {
  return parse_number(text, value);
}

bool parse(std::string_view text, ObjectId& id) {
  if (text.empty() || text == "0") return true;
  const auto halves = split(text, "-");
  return halves.size() == 2 && parse_number(halves[0], id.high) && parse_number(halves[1], id.low);
}

template <Real T>
bool parse(std::string_view text, T& value) {
  Components<T> numbers{};
  // With semicolons between the numbers, a comma is a decimal mark and must not split them.
  const auto parts = split(text, text.contains(';') ? ";" : ",");
  if (parts.size() != numbers.size()) return false;

  for (size_t i = 0; i < parts.size(); ++i) {
    if (!parse_number(parts[i], numbers[i])) return false;
  }
  value = std::bit_cast<T>(numbers);
  return true;
}

Failure mismatch(std::string_view text, Type type) {
  return failure("{} is not {}", in_quotes(text), type_words[static_cast<size_t>(type)].expected);
}

}  // namespace

std::string_view to_string(Type type) {
  return type_words[static_cast<size_t>(type)].name;
}

Result<Type> parse_type(std::string_view name) {
  for (size_t i = 0; i < type_words.size(); ++i) {
    if (equal_ignoring_case(trim(name), type_words[i].name)) return static_cast<Type>(i);
  }
  const std::string hint = did_you_mean(trim(name), type_words, &TypeWords::name);
  return failure("Type {} is unknown{}", in_quotes(name),
                 hint.empty() ? "; use int, float, string, object, vector2 or vector3" : hint);
}

std::string to_string(ObjectId id) {
  return id ? fmt::format("{}-{}", id.high, id.low) : "0";
}

std::string to_string(const Value& value) {
  return std::visit(
      []<class T>(const T& held) {
        if constexpr (Real<T>) {
          return fmt::format("{}", fmt::join(components(held), ","));
        } else if constexpr (std::same_as<T, ObjectId>) {
          return to_string(held);
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

Result<Value> parse_value(std::string_view text, Type type) {
  return with_type(type, [&]<class T>() -> Result<Value> {
    if constexpr (std::same_as<T, std::string>) {
      return Value(std::string(text));
    } else {
      T value{};
      if (!parse(trim(text), value)) return mismatch(text, type);
      return Value(value);
    }
  });
}

Result<Value> convert(Value value, Type type) {
  if (type_of(value) == type) return value;

  if (const auto* written = std::get_if<std::string>(&value)) return parse_value(*written, type);

  const std::string text = to_string(value);
  const bool between_numbers = type_of(value) <= Type::Float && type <= Type::Float;
  if (!between_numbers) return mismatch(text, type);

  constexpr int64_t exact_in_a_double = int64_t{1} << 53;
  const auto* whole = std::get_if<int64_t>(&value);
  if (whole && (*whole > exact_in_a_double || *whole < -exact_in_a_double)) {
    return failure("{} is too large to be held exactly as a float", text);
  }
  return parse_value(text, type);
}

}  // namespace throng
