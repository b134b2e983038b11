#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "throng/net/pages.hpp"

namespace throng {

/// Whether a link that starts with these two bytes speaks HTTP. No ClientMessage can start with the
/// second, so a port needs no setting to take both.
inline bool starts_like_http(std::string_view bytes) {
  return bytes.starts_with("GE") || bytes.starts_with("HE");
}

/// What to do about the HTTP request with which a browser opens a link.
struct WebAnswer {
  /// Nothing until all of its head has come, and then that is taken off the front of `bytes`.
  static std::optional<WebAnswer> to(std::string_view& bytes, const Pages& pages);

  std::string response;
  bool opens_socket = false;
};

}  // namespace throng
