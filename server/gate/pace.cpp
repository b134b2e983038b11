#include "throng/gate/pace.hpp"

namespace throng {
namespace {

constexpr size_t tolerable_backlog = size_t{16} << 10;
constexpr uint32_t smallest_step = 16;

}  // namespace

bool Pace::review(const Network::Backlog& backlog, size_t objects_in_view) {
  const Network::Backlog before = std::exchange(last_, backlog);
  const bool is_stalled = before.bytes > 0 && backlog.drained == before.drained;
  stalled_for_ = is_stalled ? stalled_for_ + period : Duration();

  // A burst that will be gone in four seconds is left to drain.
  const bool lags =
      before.bytes > tolerable_backlog && backlog.bytes > before.bytes - (before.bytes / 16);
  const std::optional<uint32_t> old_limit = limit_;
  if (lags) {
    limit_ = std::min<size_t>(limit_.value_or(UINT32_MAX), objects_in_view) / 2;
  } else if (limit_ && backlog.bytes == 0) {
    *limit_ += std::max(smallest_step, *limit_ / 8);
    if (*limit_ > (2 * objects_in_view) + (4 * smallest_step)) lift();
  }
  return limit_ != old_limit;
}

}  // namespace throng
