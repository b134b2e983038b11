#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "cluster.pb.h"

namespace throng {

/// The gate's copy of one client's View.
struct GateView {
  wire::Encoding encoding = wire::COMPACT;
  std::vector<uint32_t> members;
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
  /// Pieces by object. Loading costs as much as there are pieces, not objects.
  class PieceTable {
   public:
    void load(const wire::Pieces& pieces);
    bool empty() const { return loaded_.empty(); }
    const std::vector<uint32_t>& objects() const { return loaded_; }
    std::string_view operator[](uint32_t object) const {
      return object < pieces_.size() ? pieces_[object] : std::string_view();
    }

   private:
    std::vector<std::string_view> pieces_;
    std::vector<uint32_t> loaded_;
  };

  struct Tables {
    PieceTable changes;
    PieceTable entries;
    PieceTable departures;
  };

  /// A compact change with room for its skip count in front, in a form that is copied without a
  /// branch. `size` is 0 for no change, and `long_change` for one that does not fit.
  struct ShortChange {
    uint8_t size;
    std::array<char, 15> bytes;
  };

  static constexpr uint8_t long_change = 0x80;

  void load_short_changes();
  void load_deliveries(const wire::Deliveries& all);
  void remove_departed(GateView& view, const Delivery& delivery);
  std::string_view gather_compact(const std::vector<uint32_t>& members);

  std::array<Tables, 2> tables_;  ///< By encoding.
  PieceTable events_;
  std::vector<Delivery> deliveries_;
  std::string_view to_all_;
  std::vector<ShortChange> short_changes_;
  size_t compact_bytes_ = 0;
  std::string left_;
  std::string changed_;
  std::string entered_;
  std::vector<char> gathered_;
};

}  // namespace throng
