#pragma once

#include <cstddef>
#include <memory>
#include <span>

struct io_uring;

namespace throng {

/// Makes many non-blocking sends or receives for one entry into the kernel, through io_uring.
/// Containers often forbid that, and then each is an ordinary call with the same result.
class SocketCalls {
 public:
  struct Call {
    int socket;
    std::span<char> bytes;
    ptrdiff_t result = 0;  ///< Bytes moved, or minus an errno.
  };

  static constexpr size_t most_calls = 256;

  SocketCalls();
  SocketCalls(const SocketCalls&) = delete;
  ~SocketCalls();

  void send(std::span<Call> calls) { run(calls, true); }
  void receive(std::span<Call> calls) { run(calls, false); }

 private:
  void run(std::span<Call> calls, bool sending);
  bool has_ring();

  std::unique_ptr<io_uring> ring_;
  bool tried_ring_ = false;
};

}  // namespace throng
