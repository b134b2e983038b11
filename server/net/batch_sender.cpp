#include "throng/net/batch_sender.hpp"

#include <algorithm>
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

BatchSender::BatchSender() = default;

BatchSender::~BatchSender() {
  if (ring_) io_uring_queue_exit(ring_.get());
}

bool BatchSender::has_ring() {
  if (!std::exchange(tried_ring_, true)) {
    // The flag keeps one failed call from holding back the rest, and so needs Linux 5.18.
    auto ring = std::make_unique<io_uring>();
    if (io_uring_queue_init(most_sends, ring.get(), IORING_SETUP_SUBMIT_ALL) == 0) {
      ring_ = std::move(ring);
    }
  }
  return ring_ != nullptr;
}

void BatchSender::send(std::span<Send> sends) {
  if (sends.size() < fewest_for_ring || !has_ring()) {
    for (auto& [socket, bytes, taken] : sends) {
      taken = std::max<ssize_t>(0, ::send(socket, bytes.data(), bytes.size(), flags));
    }
    return;
  }

  for (Send& send : sends) {
    io_uring_sqe* entry = io_uring_get_sqe(ring_.get());
    io_uring_prep_send(entry, send.socket, send.bytes.data(), send.bytes.size(), flags);
    io_uring_sqe_set_data(entry, &send);
  }

  for (size_t pending = sends.size(); pending > 0;) {
    const int status = io_uring_submit_and_wait(ring_.get(), 1);
    ensure(status >= 0 || status == -EINTR || status == -EAGAIN, "io_uring takes sends");
    for (io_uring_cqe* done = nullptr; io_uring_peek_cqe(ring_.get(), &done) == 0; --pending) {
      static_cast<Send*>(io_uring_cqe_get_data(done))->taken = std::max(0, done->res);
      io_uring_cqe_seen(ring_.get(), done);
    }
  }
}

}  // namespace throng
