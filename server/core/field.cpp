#include "throng/core/field.hpp"

#include "throng/core/registry.hpp"
#include "throng/core/text.hpp"

namespace throng {
namespace {

bool is_real(Type type) {
  return type == Type::Float || type == Type::Vector2 || type == Type::Vector3;
}

Result<> convert_attribute(const char* name, std::optional<Value>& attribute, Type type) {
  if (!attribute) return {};
  auto converted = convert(*attribute, type);
  if (!converted) return failure("{} {}", name, converted.error());
  attribute = *converted;
  return {};
}

Result<> check_attributes_apply(const Field& field) {
  const bool is_text = field.type == Type::String;
  if ((field.min || field.max) && field.type != Type::Int && !is_real(field.type)) {
    return failure("Min and Max apply only to numbers and vectors");
  }
  if (field.precision != 0 && !is_real(field.type)) {
    return failure("Precision applies only to float, vector2 and vector3");
  }
  if (!(field.precision >= 0)) return failure("Precision must be above 0");
  if (has(field.flags, Flags::Ref) && !is_text) return failure("Ref applies only to a string");
  if (field.max_length && !is_text) return failure("MaxLength applies only to a string");
  if (field.max_length && (*field.max_length < 1 || *field.max_length > longest_max_length)) {
    return failure("MaxLength must be from 1 to {}", longest_max_length);
  }
  return {};
}

Result<> set_range(Field& field) {
  const Type type = field.type == Type::Int ? Type::Int : Type::Float;
  if (auto done = convert_attribute("Min", field.min, type); !done) return done;
  if (auto done = convert_attribute("Max", field.max, type); !done) return done;

  if (type == Type::Int) {
    if (field.min) field.lowest_int = std::get<int64_t>(*field.min);
    if (field.max) field.highest_int = std::get<int64_t>(*field.max);
  } else {
    // A vector's numbers are single precision: its Max of 0.1 must admit 0.1f.
    const auto bound = [&](const Value& value) -> double {
      const double exact = std::get<double>(value);
      return field.type == Type::Float ? exact : static_cast<float>(exact);
    };
    if (field.min) field.lowest = bound(*field.min);
    if (field.max) field.highest = bound(*field.max);
  }

  if (field.precision > 0) {
    field.lowest = std::max(field.lowest, -most_steps * field.precision);
    field.highest = std::min(field.highest, most_steps * field.precision);
  }
  if (field.lowest > field.highest || field.lowest_int > field.highest_int) {
    return failure("Min is above Max");
  }
  return {};
}

Failure why_refused(const Field& field, const std::string& text) {
  const int64_t longest = field.max_length.value_or(default_max_length);
  if (std::ssize(text) > longest) {
    return failure("the text is {} bytes long, and MaxLength is {}", text.size(), longest);
  }
  if (!is_utf8(text)) return failure("{} is not UTF-8", in_quotes(text));
  return failure("{} is a Ref to an element that does not exist", in_quotes(text));
}

Failure why_refused(const Field& field, const Value& value) {
  const std::string text = to_string(value);
  if (field.min && field.max) {
    return failure("{} is not from {} to {}", text, to_string(*field.min), to_string(*field.max));
  }
  if (field.min) return failure("{} is not {} or more", text, to_string(*field.min));
  if (field.max) return failure("{} is not {} or less", text, to_string(*field.max));
  return failure("{} is not a number that can be sent and stored", text);
}

}  // namespace

Result<Field> Field::from(const FieldSpec& spec, const Registry& registry) {
  Field field{spec};
  field.registry = &registry;
  if (auto done = check_attributes_apply(field); !done) return done.failure();
  if (auto done = set_range(field); !done) return done.failure();

  auto initial = field.admit(
      spec.initial.value_or(with_type(spec.type, []<class T>() { return Value(T{}); })));
  if (!initial) {
    return spec.initial ? failure("Default: {}", initial.error())
                        : failure("it needs a Default, because {}", initial.error());
  }
  if (spec.initial) field.initial = *initial;
  return field;
}

bool Field::admits(const std::string& value) const {
  return std::ssize(value) <= max_length.value_or(default_max_length) && is_utf8(value) &&
         (!has(flags, Flags::Ref) || value.empty() || registry->find_element(value) != nullptr);
}

Result<Value> Field::admit(Value value) const {
  auto converted = convert(std::move(value), type);
  if (!converted) return converted;
  if (std::visit([&](const auto& held) { return admits(held); }, *converted)) return converted;

  const auto* text = std::get_if<std::string>(&*converted);
  return text ? why_refused(*this, *text) : why_refused(*this, *converted);
}

}  // namespace throng
