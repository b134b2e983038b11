#pragma once

#include <memory>

#include "throng/net/network.hpp"

namespace asio {
class io_context;
}  // namespace asio

namespace throng {

/// A Network of TCP sockets. It must be destroyed before `io`, and `io` not run afterwards.
std::unique_ptr<Network> make_tcp_network(asio::io_context& io);

}  // namespace throng
