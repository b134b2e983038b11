#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "throng/replication/compact_changes.hpp"

namespace throng {

/// The gate's copy of one client's View. A compact client's list is in the same order.
struct GateView {
  wire::Encoding encoding = wire::COMPACT;
  AliasSet members;
};

/// One client's part of wire::Deliveries.
struct Delivery {
  uint64_t session;
  bool hears_all;
  std::string_view frames;
  std::span<const uint32_t> left;
  std::span<const uint32_t> entered;
};

/// The gate's half of replication: it turns one Batch into each client's bytes by copying shared
/// pieces, and understands none of them.
class Fanout {
 public:
  /// `batch` must stay as it is until the next call.
  void load(const wire::Batch& batch);
  const std::vector<Delivery>& deliveries() const { return deliveries_; }

  /// Applies the client's `delivery`, which may be null, to its view, and appends all that it
  /// gets for this tick.
  void write(GateView& view, const Delivery* delivery, std::string& out);

 private:
  void load_deliveries(const wire::Deliveries& all);
  void let_leave(GateView& view, std::span<const uint32_t> aliases);
  std::string_view gather(const GateView& view);
  void let_enter(GateView& view, std::span<const uint32_t> aliases);

  CompactChanges compact_changes_;
  PieceTable named_changes_;
  PieceTable named_departures_;
  std::array<PieceTable, 2> entries_;  ///< By encoding.
  PieceTable events_;
  std::vector<Delivery> deliveries_;
  std::string_view to_all_;
  std::vector<uint32_t> positions_;
  std::string left_;
  std::string changed_;
  std::string entered_;
};

}  // namespace throng
