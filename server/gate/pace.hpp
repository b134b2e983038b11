#pragma once

#include <optional>

#include "throng/net/network.hpp"

namespace throng {

/// Fits one client's view to its connection. While its backlog does not drain, the view is halved,
/// keeping what is nearest; while it has none, the view grows back. So a slow client sees less,
/// rather than seeing it late, and costs the gate little memory.
class Pace {
 public:
  static constexpr Duration period = 250ms;

  /// Call once each period. Returns whether `limit` has changed.
  bool review(const Network::Backlog& backlog, size_t objects_in_view);

  /// How many objects without a parent the view may hold, if it is limited.
  std::optional<uint32_t> limit() const { return limit_; }

  /// Whether it has had a backlog, and taken none of it, for ten seconds.
  bool has_stopped_reading() const { return stalled_for_ >= 10s; }

  /// A new view starts unlimited.
  void lift() { limit_.reset(); }

 private:
  std::optional<uint32_t> limit_;
  Network::Backlog last_;
  Duration stalled_for_{};
};

}  // namespace throng
