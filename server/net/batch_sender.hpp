#pragma once

#include <memory>
#include <span>
#include <string_view>

struct io_uring;

namespace throng {

/// Makes many non-blocking sends for one entry into the kernel, through io_uring. Containers often
/// forbid that, and then each is an ordinary call with the same result.
class BatchSender {
 public:
  struct Send {
    int socket;
    std::string_view bytes;
    size_t taken = 0;  ///< A broken socket takes nothing, and its next read says why.
  };

  static constexpr size_t most_sends = 256;

  BatchSender();
  BatchSender(const BatchSender&) = delete;
  ~BatchSender();

  void send(std::span<Send> sends);

 private:
  bool has_ring();

  std::unique_ptr<io_uring> ring_;
  bool tried_ring_ = false;
};

}  // namespace throng
