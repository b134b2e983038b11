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

  std::string text;
  std::string key;  ///< Its `fold_case`.
};

}  // namespace throng
