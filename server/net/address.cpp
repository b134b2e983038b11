#include "throng/net/address.hpp"

#include <charconv>

#include <arpa/inet.h>

#include "throng/core/text.hpp"

namespace throng {

Result<Address> Address::parse(std::string_view text, uint16_t default_port) {
  std::string_view host = trim(text);
  uint16_t port = default_port;

  const size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && !host.ends_with(']')) {
    const std::string_view digits = host.substr(colon + 1);
    const auto [end, status] = std::from_chars(digits.begin(), digits.end(), port);
    if (status != std::errc{} || end != digits.end()) port = 0;
    host = host.substr(0, colon);
  }

  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const bool is_plain = host.find_first_of(bracketed ? "/@ " : "/@ :") == std::string_view::npos;
  if (host.empty() || !is_plain || port == 0) {
    return failure("{} is not HOST:PORT with a port from 1 to 65535", in_quotes(text));
  }
  return Address{std::string(host), port};
}

std::string to_string(const Address& address) {
  if (!address.host.contains(':')) {
    return fmt::format("{}:{}", address.host, address.port);
  }
  return fmt::format("[{}]:{}", address.host, address.port);
}

bool is_loopback(const std::string& host) {
  in_addr v4{};
  if (inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == 127;
  return host == "::1" || equal_ignoring_case(host, "localhost");
}

bool is_wildcard(const std::string& host) {
  return host == "0.0.0.0" || host == "::";
}

Address local_address(const std::string& bind, int64_t port) {
  return {is_wildcard(bind) ? "127.0.0.1" : bind, static_cast<uint16_t>(port)};
}

}  // namespace throng
