#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "throng/core/error.hpp"

namespace throng {

/// A host name or an IP address, and a port.
struct Address {
  /// Reads "HOST:PORT" or "[IPV6]:PORT". The port may be left out if `default_port` is not 0.
  static Result<Address> parse(std::string_view text, uint16_t default_port = 0);

  friend auto operator<=>(const Address&, const Address&) = default;

  std::string host;
  uint16_t port = 0;
};

std::string to_string(const Address& address);
bool is_loopback(const std::string& host);

/// Whether binding it listens on every interface.
bool is_wildcard(const std::string& host);

/// Where this machine reaches its own listener.
Address local_address(const std::string& bind, int64_t port);

}  // namespace throng
