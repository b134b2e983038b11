#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "throng/net/pages.hpp"

namespace throng {

/// What to do about the HTTP request with which a browser opens a link.
struct WebAnswer {
  /// Nothing until all of its head has come.
  static std::optional<WebAnswer> to(std::string_view bytes, const Pages& pages);

  std::string response;
  bool opens_socket = false;
};

}  // namespace throng
