#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "throng/core/value.hpp"

namespace throng {

/// A small number that stands for one pair of a name and a type throughout the process. Each
/// class has a table from keys to its own slots, so a handle costs one array read, and stays
/// right when the data changes under a built program.
enum class Key : uint32_t {};

/// `type` is empty for a record.
Key key_for(std::string_view name, std::optional<Type> type);

/// What the three kinds of handle share. The names must outlive it; literals do.
struct MemberName {
  std::string_view class_name;
  std::string_view name;
  Key key;
};

/// Names a property of type T. It works on every class that has such a property; `class_name`
/// says which class an observer attaches to. `throng gen` writes these.
template <class T>
struct Property : MemberName {
  Property(std::string_view class_name, std::string_view name)
      : MemberName{class_name, name, key_for(name, type_of(T{}))} {}
};

/// Names a record.
struct RecordName : MemberName {
  RecordName(std::string_view class_name, std::string_view name)
      : MemberName{class_name, name, key_for(name, std::nullopt)} {}
};

/// Names a column of type T in a record.
template <class T>
struct Column : MemberName {
  explicit Column(std::string_view name) : MemberName{{}, name, key_for(name, type_of(T{}))} {}
};

/// The properties that Throng itself reads or writes, on any class that declares them.
namespace builtin {
inline const Property<std::string> name{{}, "Name"};
inline const Property<Vector3> position{{}, "Position"};
inline const Property<Vector3> rotation{{}, "Rotation"};
inline const Property<double> speed{{}, "Speed"};
inline const Property<Vector3> solid{{}, "Solid"};
}  // namespace builtin

}  // namespace throng
