#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "throng/core/handles.hpp"
#include "throng/core/slots.hpp"

namespace throng {

/// Finds members by the Key of a handle, with one array read.
template <class Member>
class KeyTable {
 public:
  void add(Key key, const Member& member) {
    const auto index = static_cast<size_t>(key);
    if (members_.size() <= index) members_.resize(index + 1);
    members_[index] = &member;
  }

  const Member* find(Key key) const {
    const auto index = static_cast<size_t>(key);
    return index < members_.size() ? members_[index] : nullptr;
  }

 private:
  std::vector<const Member*> members_;
};

/// The properties of a class or the columns of a record, each with its slot.
class Layout {
 public:
  /// `owner` and `noun` word the errors: "Player has no property Mana".
  Layout(std::string owner, std::string_view noun, std::vector<Field> fields);
  Layout(const Layout&) = delete;
  Layout(Layout&&) = default;

  const std::vector<Field>& fields() const { return fields_; }
  const Slots& defaults() const { return defaults_; }
  const Slots& zeroes() const { return zeroes_; }

  const Field* find(const MemberName& handle) const { return by_key_.find(handle.key); }
  const Field* find(std::string_view name) const;

  /// What a designer means by `name`: that field, or the only one that differs in letter case.
  const Field* match(std::string_view name) const;

  /// Like `find`, but throws an Error that names what is missing.
  const Field& at(std::string_view name) const;
  const Field& at(const MemberName& handle) const {
    const Field* field = find(handle);
    if (!field) [[unlikely]] {
      throw_unbound(handle);
    }
    return *field;
  }

  /// `value` in the field's type. Throws an Error that names the field if it is not admitted.
  Value admit(const Field& field, Value value) const;

  [[noreturn]] void throw_unbound(const MemberName& handle) const;

 private:
  KeyTable<Field> by_key_;
  std::vector<Field> fields_;
  absl::flat_hash_map<std::string_view, const Field*> by_name_;
  Slots defaults_;
  Slots zeroes_;
  std::string owner_;
  std::string_view noun_;
};

}  // namespace throng
