#pragma once

#include <atomic>
#include <thread>

#include "support/scratch.hpp"

namespace throng::test {

/// A loopback relay in front of a MySQL server. Once armed, it breaks the client's side of the next
/// connection to send COMMIT. The server's side stays open, as when a network fails.
class CommitCutter {
 public:
  enum class Cut : uint8_t { Never, BeforeCommit, AfterCommit };

  explicit CommitCutter(uint16_t server_port);
  CommitCutter(const CommitCutter&) = delete;
  ~CommitCutter();

  uint16_t port() const { return port_; }
  void arm(Cut cut) { cut_ = cut; }

 private:
  void serve(const std::stop_token& stop);

  /// False once the pair is no longer to be relayed.
  bool relay(int from, int to);

  uint16_t server_port_;
  uint16_t port_ = free_ports();
  int listener_;
  std::vector<int> sockets_;
  std::atomic<Cut> cut_ = Cut::Never;
  std::jthread thread_;
};

}  // namespace throng::test
