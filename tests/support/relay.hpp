#pragma once

#include <atomic>
#include <thread>

#include "support/scratch.hpp"

namespace throng::test {

/// A loopback relay in front of a server, which can be a narrow pipe. Once armed, it breaks the
/// client's side of the next connection to send MySQL's COMMIT. The server's side stays open, as
/// when a network fails.
class Relay {
 public:
  enum class Cut : uint8_t { Never, BeforeCommit, AfterCommit };

  /// `bytes_per_second` limits what the server sends; 0 does not.
  explicit Relay(uint16_t server_port, size_t bytes_per_second = 0);
  Relay(const Relay&) = delete;
  ~Relay();

  uint16_t port() const { return port_; }
  void arm(Cut cut) { cut_ = cut; }

 private:
  void serve(const std::stop_token& stop);

  /// False once the pair is no longer to be relayed.
  bool relay(int from, int to, bool is_narrow);

  uint16_t server_port_;
  size_t bytes_per_second_;
  uint16_t port_ = free_ports();
  int listener_;
  std::vector<int> sockets_;
  std::atomic<Cut> cut_ = Cut::Never;
  std::jthread thread_;
};

}  // namespace throng::test
