#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/core/bit_set.hpp"
#include "throng/core/layout.hpp"

namespace throng {

inline constexpr size_t most_members = 4096;
inline constexpr size_t most_columns = 64;
inline constexpr int64_t most_rows = 100'000;
inline constexpr size_t longest_name = 64;

/// A checked record declaration: a table with typed, named columns and a row capacity.
struct RecordType {
  std::string name;
  std::string description;
  Flags flags = Flags::None;
  uint32_t capacity = 0;
  Layout columns;
  std::string renamed_from;
  uint32_t member = 0;  ///< Its number among the members of its class.
};

/// Among properties, records or columns, the one with that name or that RenamedFrom; or null.
template <class Member>
const Member* called_now_or_once(const std::vector<Member>& members, std::string_view name) {
  const auto found = std::ranges::find_if(members, [&](const Member& member) {
    return !name.empty() && (member.name == name || member.renamed_from == name);
  });
  return found == members.end() ? nullptr : &*found;
}

/// A checked class, with everything that it inherits and includes. Its members are numbered:
/// first the properties, then the records. Change masks use those numbers.
class Class {
 public:
  /// `spec` holds the inherited members too.
  Class(ClassSpec spec, const Class* parent, uint32_t index, std::vector<Field> properties,
        std::vector<RecordType> records);

  const std::string& name() const { return spec_.name; }
  const ClassSpec& spec() const { return spec_; }
  const Class* parent() const { return parent_; }
  uint32_t index() const { return index_; }

  /// Whether this is the class called `ancestor`, or derives from it.
  bool is_a(std::string_view ancestor) const;

  const Layout& properties() const { return properties_; }
  const std::vector<RecordType>& records() const { return records_; }
  uint32_t member_count() const { return properties_.fields().size() + records_.size(); }

  /// The property with that member number, or null if it is a record.
  const Field* property_at(uint32_t member) const {
    return member < properties_.fields().size() ? &properties_.fields()[member] : nullptr;
  }
  const RecordType& record_at(uint32_t member) const {
    return records_[member - properties_.fields().size()];
  }
  const std::string& member_name(uint32_t member) const;
  Flags member_flags(uint32_t member) const;

  const RecordType* find_record(std::string_view name) const;
  const RecordType& record(std::string_view name) const;
  const RecordType& record(const RecordName& handle) const {
    const RecordType* found = records_by_key_.find(handle.key);
    return found ? *found : record(handle.name);
  }

  /// The members that have any of the flags in `any` and none of those in `none`.
  BitSet members_with(Flags any, Flags none = Flags::None) const;
  const BitSet& saved() const { return saved_; }
  const BitSet& cached() const { return cached_; }

 private:
  Layout properties_;
  std::vector<RecordType> records_;
  KeyTable<RecordType> records_by_key_;
  const Class* parent_;
  uint32_t index_;
  BitSet saved_;
  BitSet cached_;
  ClassSpec spec_;
};

}  // namespace throng
