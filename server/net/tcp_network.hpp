#pragma once

#include <memory>

#include "throng/net/network.hpp"

namespace asio {
class io_context;
}  // namespace asio

namespace throng {

/// A Network of TCP sockets. It must be destroyed before its io_context, which must not run
/// afterwards.
class TcpNetwork : public Network {
 public:
  enum class Reading : uint8_t {
    Prompt,  ///< Whenever the io_context runs and something has arrived.
    Paced,   ///< Only in `poll`.
  };

  static std::unique_ptr<TcpNetwork> make(asio::io_context& io, Reading reading);

  virtual void poll() = 0;

  /// Ends the links that are clogged or done lingering. `poll` does it too.
  virtual void sweep() = 0;
};

}  // namespace throng
