#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "throng/core/error.hpp"
#include "throng/core/object_id.hpp"
#include "throng/core/vector.hpp"

namespace throng {

/// The six types of a property or a column, in the order of Value's alternatives.
enum class Type : uint8_t { Int, Float, String, Object, Vector2, Vector3 };

/// A value whose type is known only at run time. Typed handles avoid it.
using Value = std::variant<int64_t, double, std::string, ObjectId, Vector2, Vector3>;

inline Type type_of(const Value& value) {
  return static_cast<Type>(value.index());
}

/// Calls `visit.operator()<T>()` with the C++ type of `type`. This is the only switch over types.
template <class Visitor>
decltype(auto) with_type(Type type, Visitor&& visit) {
  switch (type) {
    case Type::Int: return visit.template operator()<int64_t>();
    case Type::Float: return visit.template operator()<double>();
    case Type::String: return visit.template operator()<std::string>();
    case Type::Object: return visit.template operator()<ObjectId>();
    case Type::Vector2: return visit.template operator()<Vector2>();
    case Type::Vector3: break;
  }
  return visit.template operator()<Vector3>();
}

/// The type's name in class files, such as "vector3".
std::string_view to_string(Type type);
Result<Type> parse_type(std::string_view name);

/// The value as it is written in an element file. `parse_value` reads it back exactly.
std::string to_string(const Value& value);
std::string to_string(ObjectId id);
Result<Value> parse_value(std::string_view text, Type type);

/// `value` as a `type`, if nothing is lost: text is parsed, and whole numbers change type.
Result<Value> convert(Value value, Type type);

}  // namespace throng
