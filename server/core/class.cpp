#include "throng/core/class.hpp"

#include "throng/core/text.hpp"

namespace throng {

Class::Class(ClassSpec spec, const Class* parent, uint32_t index, std::vector<Field> properties,
             std::vector<RecordType> records)
    : properties_(spec.name, "property", std::move(properties)),
      records_(std::move(records)),
      parent_(parent),
      index_(index),
      spec_(std::move(spec)) {
  uint32_t member = properties_.fields().size();
  for (RecordType& record : records_) {
    record.member = member++;
    records_by_key_.add(key_for(record.name, std::nullopt), record);
  }
  saved_ = members_with(Flags::Save);
  cached_ = members_with(Flags::Cache);
}

bool Class::is_a(std::string_view ancestor) const {
  for (const Class* type = this; type; type = type->parent_) {
    if (type->name() == ancestor) return true;
  }
  return false;
}

const std::string& Class::member_name(uint32_t member) const {
  const Field* property = property_at(member);
  return property ? property->name : record_at(member).name;
}

Flags Class::member_flags(uint32_t member) const {
  const Field* property = property_at(member);
  return property ? property->flags : record_at(member).flags;
}

const RecordType* Class::find_record(std::string_view name) const {
  const auto found = std::ranges::find(records_, name, &RecordType::name);
  return found == records_.end() ? nullptr : &*found;
}

const RecordType& Class::record(std::string_view name) const {
  const RecordType* found = find_record(name);
  if (!found) throw Error("{} has no record {}", spec_.name, in_quotes(name));
  return *found;
}

BitSet Class::members_with(Flags any, Flags none) const {
  BitSet members;
  for (uint32_t member = 0; member < member_count(); ++member) {
    if (has(member_flags(member), any) && !has(member_flags(member), none)) members.insert(member);
  }
  return members;
}

}  // namespace throng
