#include "throng/replication/fanout.hpp"

#include <cstring>

#include "throng/core/error.hpp"
#include "throng/replication/sections.hpp"

namespace throng {

void Fanout::PieceTable::load(const wire::Pieces& pieces) {
  for (const uint32_t object : loaded_) pieces_[object] = {};
  loaded_.assign(pieces.objects().begin(), pieces.objects().end());
  ensure(pieces.sizes_size() == pieces.objects_size(), "each piece has a size");

  std::string_view rest = pieces.data();
  for (int i = 0; i < pieces.objects_size(); ++i) {
    if (pieces_.size() <= loaded_[i]) pieces_.resize(loaded_[i] + 1);
    pieces_[loaded_[i]] = rest.substr(0, pieces.sizes(i));
    rest = rest.substr(pieces.sizes(i));
  }
}

void Fanout::load(const wire::Batch& batch) {
  for (const uint32_t object : tables_[wire::COMPACT].changes.objects()) {
    short_changes_[object].size = 0;
  }
  for (const wire::Encoding encoding : {wire::COMPACT, wire::NAMED}) {
    const auto& shared = encoding == wire::COMPACT ? batch.compact() : batch.named();
    tables_[encoding].changes.load(shared.changes());
    tables_[encoding].entries.load(shared.entries());
    tables_[encoding].departures.load(shared.departures());
  }
  events_.load(batch.events());
  to_all_ = batch.to_all();
  compact_bytes_ = batch.compact().changes().data().size();
  load_short_changes();
  load_deliveries(batch.deliveries());
}

void Fanout::load_deliveries(const wire::Deliveries& all) {
  std::string_view frames = all.frames();
  std::span<const uint32_t> left(all.left().data(), all.left_size());
  std::span<const uint32_t> entered(all.entered().data(), all.entered_size());

  deliveries_.clear();
  for (int i = 0; i < all.sessions_size(); ++i) {
    ensure(all.left_counts(i) <= left.size() && all.entered_counts(i) <= entered.size(),
           "deliveries hold what they count");
    deliveries_.push_back({all.sessions(i), all.hears_all(i), frames.substr(0, all.frame_bytes(i)),
                           left.first(all.left_counts(i)), entered.first(all.entered_counts(i))});
    frames = frames.substr(all.frame_bytes(i));
    left = left.subspan(all.left_counts(i));
    entered = entered.subspan(all.entered_counts(i));
  }
}

void Fanout::load_short_changes() {
  const PieceTable& changes = tables_[wire::COMPACT].changes;
  for (const uint32_t object : changes.objects()) {
    if (short_changes_.size() <= object) short_changes_.resize(object + 1);
    ShortChange& change = short_changes_[object];
    const std::string_view piece = changes[object];
    if (piece.size() > change.bytes.size()) {
      change.size = long_change;
    } else {
      change.size = 1 + piece.size();
      piece.copy(change.bytes.data(), piece.size());
    }
  }
}

void Fanout::write(GateView& view, const Delivery* delivery, std::string& out) {
  const Tables& tables = tables_[view.encoding];
  left_.clear();
  entered_.clear();
  if (delivery) {
    out += delivery->frames;
    if (delivery->hears_all) out += to_all_;
    if (!delivery->left.empty()) remove_departed(view, *delivery);
  }

  // Before the entrants join, because an entry already holds this tick's changes.
  std::string_view changed;
  if (view.encoding == wire::COMPACT) {
    if (!tables.changes.empty()) changed = gather_compact(view.members);
  } else if (!tables.changes.empty()) {
    changed_.clear();
    for (const uint32_t member : view.members) changed_ += tables.changes[member];
    changed = changed_;
  }

  if (delivery) {
    for (const uint32_t object : delivery->entered) {
      if (short_changes_.size() <= object) short_changes_.resize(object + 1);
      view.members.push_back(object);
      entered_ += tables.entries[object];
    }
  }
  append_sections(out, view.encoding, Stream::View, {left_, changed, entered_});

  if (events_.empty()) return;
  for (const uint32_t member : view.members) out += events_[member];
}

void Fanout::remove_departed(GateView& view, const Delivery& delivery) {
  auto kept_end = view.members.begin();
  size_t next = 0;
  const auto keep_until = [&](size_t end) {
    kept_end = std::copy(view.members.begin() + static_cast<ptrdiff_t>(next),
                         view.members.begin() + static_cast<ptrdiff_t>(end), kept_end);
  };

  for (const uint32_t position : delivery.left) {
    ensure(position >= next && position < view.members.size(), "gate and game agree on a view");
    if (view.encoding == wire::COMPACT) {
      append_varint(left_, position - next);
    } else {
      left_ += tables_[wire::NAMED].departures[view.members[position]];
    }
    keep_until(position);
    next = position + 1;
  }
  keep_until(view.members.size());
  view.members.erase(kept_end, view.members.end());
}

/// The hottest loop in the cluster: it runs once for each pair of a client and an object in view.
std::string_view Fanout::gather_compact(const std::vector<uint32_t>& members) {
  const size_t most = compact_bytes_ + (members.size() * longest_varint) + sizeof(ShortChange);
  if (gathered_.size() < most) gathered_.resize(most);

  const ShortChange* changes = short_changes_.data();
  char* out = gathered_.data();
  uint32_t skipped = 0;
  for (const uint32_t member : members) {
    const uint32_t size = changes[member].size;
    if ((size | skipped) < 0x80) [[likely]] {
      std::memcpy(out, &changes[member], sizeof(ShortChange));
      *out = static_cast<char>(skipped);
      out += size;
    } else if (size != 0) {
      const std::string_view piece = tables_[wire::COMPACT].changes[member];
      out = std::ranges::copy(piece, write_varint(out, skipped)).out;
    }
    skipped = (skipped + 1) & -static_cast<uint32_t>(size == 0);
  }
  return {gathered_.data(), out};
}

}  // namespace throng
