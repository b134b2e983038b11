#include "throng/store/url.hpp"

#include <charconv>

#include "throng/core/text.hpp"

namespace throng {
namespace {

std::string unescape(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool is_escape =
        text.size() >= 3 && text[0] == '%' &&
        std::from_chars(&text[1], text.data() + 3, byte, 16).ptr == text.data() + 3;
    plain += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return plain;
}

/// Removes what follows the first `separator` from `text`, and returns it.
std::string_view cut_after(std::string_view& text, char separator) {
  const size_t at = text.find(separator);
  if (at == std::string_view::npos) return {};
  const std::string_view tail = text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

}  // namespace

Result<StoreUrl> StoreUrl::parse(std::string_view text, std::string_view scheme,
                                 uint16_t default_port) {
  const std::string prefix = fmt::format("{}://", scheme);
  if (!equal_ignoring_case(text.substr(0, prefix.size()), prefix)) {
    return failure("the URL must start with {}", prefix);
  }
  text.remove_prefix(prefix.size());

  StoreUrl url;
  if (const size_t at = text.rfind('@'); at != std::string_view::npos) {
    std::string_view user = text.substr(0, at);
    url.password = unescape(cut_after(user, ':'));
    url.user = unescape(user);
    text.remove_prefix(at + 1);
  }
  url.path = unescape(cut_after(text, '/'));

  const auto address = Address::parse(text, default_port);
  if (!address) return failure("the URL has no valid HOST:PORT");
  url.address = *address;
  return url;
}

}  // namespace throng
