#pragma once

#include <string>
#include <string_view>

#include "throng/net/address.hpp"

namespace throng {

/// SCHEME://[USER[:PASSWORD]@]HOST[:PORT][/PATH], with %XX escapes undone.
struct StoreUrl {
  /// A failure never repeats the text, which may hold a password.
  static Result<StoreUrl> parse(std::string_view text, std::string_view scheme,
                                uint16_t default_port);

  std::string user;
  std::string password;
  Address address;
  std::string path;
};

}  // namespace throng
