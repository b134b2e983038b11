#include "throng/net/socket_calls.hpp"

#include <cerrno>
#include <utility>

#include <liburing.h>

#include "throng/core/error.hpp"

namespace throng {
namespace {

constexpr int flags = MSG_DONTWAIT | MSG_NOSIGNAL;

/// Below this, the ring saves nothing.
constexpr size_t fewest_for_ring = 8;

}  // namespace

SocketCalls::SocketCalls() = default;

SocketCalls::~SocketCalls() {
  if (ring_) io_uring_queue_exit(ring_.get());
}

bool SocketCalls::has_ring() {
  if (!std::exchange(tried_ring_, true)) {
    // The flag keeps one failed call from holding back the rest, and so needs Linux 5.18.
    auto ring = std::make_unique<io_uring>();
    if (io_uring_queue_init(most_calls, ring.get(), IORING_SETUP_SUBMIT_ALL) == 0) {
      ring_ = std::move(ring);
    }
  }
  return ring_ != nullptr;
}

void SocketCalls::run(std::span<Call> calls, bool sending) {
  if (calls.size() < fewest_for_ring || !has_ring()) {
    for (auto& [socket, bytes, result] : calls) {
      result = sending ? ::send(socket, bytes.data(), bytes.size(), flags)
                       : recv(socket, bytes.data(), bytes.size(), flags);
      if (result < 0) result = -errno;
    }
    return;
  }

  for (Call& call : calls) {
    io_uring_sqe* entry = io_uring_get_sqe(ring_.get());
    if (sending) {
      io_uring_prep_send(entry, call.socket, call.bytes.data(), call.bytes.size(), flags);
    } else {
      io_uring_prep_recv(entry, call.socket, call.bytes.data(), call.bytes.size(), MSG_DONTWAIT);
    }
    io_uring_sqe_set_data(entry, &call);
  }

  for (size_t pending = calls.size(); pending > 0;) {
    const int status = io_uring_submit_and_wait(ring_.get(), 1);
    ensure(status >= 0 || status == -EINTR || status == -EAGAIN, "io_uring takes socket calls");
    for (io_uring_cqe* done = nullptr; io_uring_peek_cqe(ring_.get(), &done) == 0; --pending) {
      static_cast<Call*>(io_uring_cqe_get_data(done))->result = done->res;
      io_uring_cqe_seen(ring_.get(), done);
    }
  }
}

}  // namespace throng
