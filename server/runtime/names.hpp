#pragma once

#include <string>
#include <string_view>

#include "throng/core/error.hpp"

namespace throng {

/// The name of an account or a character.
struct Name {
  /// Accepts 2 to 32 letters, digits and marks of any script, with `_-.'@+` and single spaces
  /// between them. Spaces around it are dropped.
  static Result<Name> parse(std::string_view text);

  /// What `key` would be for any text, such as the start of a name. Empty unless it is UTF-8.
  static std::string fold(const std::string& text);

  std::string text;
  std::string key;  ///< The same for names that differ only in letter case or Unicode form.
};

}  // namespace throng
