#pragma once

#include <string>
#include <string_view>

namespace throng {

/// What a load balancer sends ahead of a client's bytes, in version 1 or 2 of the PROXY protocol.
struct ProxyHeader {
  enum class State : uint8_t { Whole, Partial, Bad };

  static constexpr size_t longest = 4096;

  /// Reads the front of `bytes`.
  static ProxyHeader parse(std::string_view bytes);

  State state = State::Bad;
  size_t size = 0;
  std::string client;  ///< An IP address; empty for the balancer's own health check.
};

}  // namespace throng
