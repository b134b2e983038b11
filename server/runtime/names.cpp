#include "throng/runtime/names.hpp"

#include <utf8proc.h>

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"

namespace throng {
namespace {

constexpr size_t shortest = 2;
constexpr size_t longest = 32;

const utf8proc_uint8_t* code_units_of(const std::string& text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.c_str());
}

bool is_allowed(utf8proc_int32_t code_point) {
  if (code_point < 0x80 && std::string_view(" _-.'@+").contains(static_cast<char>(code_point))) {
    return true;
  }
  const auto category = utf8proc_category(code_point);
  const bool is_letter_or_digit =
      (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MC) ||
      category == UTF8PROC_CATEGORY_ND;
  return is_letter_or_digit && !utf8proc_get_property(code_point)->ignorable;
}

}  // namespace

Result<Name> Name::parse(std::string_view text) {
  Name name{std::string(trim(text))};
  if (!is_utf8(name.text)) return failure("a name must be UTF-8");

  size_t characters = 0;
  for (size_t at = 0; at < name.text.size(); ++characters) {
    utf8proc_int32_t code_point = 0;
    at += utf8proc_iterate(code_units_of(name.text) + at, -1, &code_point);
    if (!is_allowed(code_point) || (code_point == ' ' && name.text[at] == ' ')) {
      return failure("a name may hold only letters, digits, single spaces and _-.'@+");
    }
  }
  if (characters < shortest || characters > longest) {
    return failure("a name is {} to {} characters long", shortest, longest);
  }

  name.key = fold_case(name.text);
  // One ligature can unfold into eighteen letters.
  if (name.key.size() > 4 * longest) return failure("the name is too long");

  // The console takes either, so a command meant for this name would hit that object.
  if (name.key.contains('-') && parse_value(name.key, Type::Object)) {
    return failure("a name cannot be two numbers with a dash between them");
  }
  return name;
}

}  // namespace throng
