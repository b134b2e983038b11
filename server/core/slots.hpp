#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "throng/core/field.hpp"
#include "throng/core/prefetch.hpp"

namespace throng {

/// The values of one object, element or row, as a flat block. A copy shares its strings with the
/// original, so an instance of a prototype allocates none. Nothing is checked at this level.
class Slots {
 public:
  /// Makes room for one more value, which starts as zero, and returns its offset.
  uint32_t append(Type type) {
    if (type == Type::String) {
      texts_.emplace_back();
      return texts_.size() - 1;
    }
    const size_t offset = words_.size();
    words_.resize(offset + with_type(type, []<class T>() { return (sizeof(T) + 7) / 8; }));
    return offset;
  }

  /// A string comes back by reference, which is good until the next `set` of that field.
  template <class T>
  decltype(auto) get(const Field& field) const {
    return at<T>(field.offset);
  }

  template <class T>
  void set(const Field& field, const T& value) {
    put(field.offset, value);
  }

  template <class T>
  decltype(auto) at(uint32_t offset) const {
    if constexpr (std::same_as<T, std::string>) {
      const auto& text = texts_[offset];
      return text ? *text : no_text;
    } else {
      T value;
      std::memcpy(static_cast<void*>(&value), &words_[offset], sizeof value);
      return value;
    }
  }

  template <class T>
  void put(uint32_t offset, const T& value) {
    if constexpr (std::same_as<T, std::string>) {
      texts_[offset] = value.empty() ? nullptr : std::make_shared<const std::string>(value);
    } else {
      std::memcpy(&words_[offset], &value, sizeof value);
    }
  }

  /// The first values, which are those of the base class, such as Position.
  void prefetch() const { throng::prefetch(words_.data(), 4 * sizeof(uint64_t)); }

  /// Calls `visitor` with the field's value in its own type.
  template <class Visitor>
  decltype(auto) visit(const Field& field, Visitor&& visitor) const {
    return with_type(field.type, [&]<class T>() { return visitor(get<T>(field)); });
  }

  Value value(const Field& field) const {
    return visit(field, [](const auto& held) { return Value(held); });
  }

  /// `value` must be of the field's type.
  void set_value(const Field& field, const Value& value) {
    with_type(field.type, [&]<class T>() { set(field, std::get<T>(value)); });
  }

 private:
  static inline const std::string no_text;

  std::vector<uint64_t> words_;
  std::vector<std::shared_ptr<const std::string>> texts_;
};

}  // namespace throng
