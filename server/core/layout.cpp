#include "throng/core/layout.hpp"

#include "throng/core/text.hpp"

namespace throng {

Layout::Layout(std::string owner, std::string_view noun, std::vector<Field> fields)
    : fields_(std::move(fields)), owner_(std::move(owner)), noun_(noun) {
  uint32_t index = 0;
  for (Field& field : fields_) {
    field.index = index++;
    field.offset = defaults_.append(field.type);
    zeroes_.append(field.type);
    if (field.initial) defaults_.set_value(field, *field.initial);
    field.key = key_for(field.name, field.type);
    by_key_.add(field.key, field);
    by_name_.emplace(field.name, &field);
  }
}

const Field* Layout::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

const Field* Layout::match(std::string_view name) const {
  if (const Field* exact = find(name)) return exact;

  const Field* match = nullptr;
  for (const Field& field : fields_) {
    if (!equal_ignoring_case(field.name, name)) continue;
    if (match) return nullptr;
    match = &field;
  }
  return match;
}

const Field& Layout::at(std::string_view name) const {
  const Field* field = find(name);
  if (!field) throw Error("{} has no {} {}", owner_, noun_, in_quotes(name));
  return *field;
}

Value Layout::admit(const Field& field, Value value) const {
  auto admitted = field.admit(std::move(value));
  if (!admitted) throw Error("{}.{}: {}", owner_, field.name, admitted.error());
  return std::move(*admitted);
}

void Layout::throw_unbound(const MemberName& handle) const {
  const Field& field = at(handle.name);
  throw Error("{}.{} is declared as {}, which is not the type that this program was built with",
              owner_, field.name, to_string(field.type));
}

}  // namespace throng
