#include "throng/replication/fanout.hpp"

#include <algorithm>

#include "throng/core/error.hpp"
#include "throng/replication/sections.hpp"

namespace throng {

void Fanout::load(const wire::Batch& batch) {
  compact_changes_.load(batch.compact().changes());
  named_changes_.load(batch.named().changes());
  named_departures_.load(batch.named().departures());
  entries_[wire::COMPACT].load(batch.compact().entries());
  entries_[wire::NAMED].load(batch.named().entries());
  events_.load(batch.events());
  to_all_ = batch.to_all();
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

void Fanout::write(GateView& view, const Delivery* delivery, std::string& out) {
  left_.clear();
  entered_.clear();
  if (delivery) {
    out += delivery->frames;
    if (delivery->hears_all) out += to_all_;
    if (!delivery->left.empty()) let_leave(view, delivery->left);
  }

  // Before the entrants join, because an entry already holds this tick's changes.
  const std::string_view changed = gather(view);
  if (delivery && !delivery->entered.empty()) let_enter(view, delivery->entered);

  append_sections(out, view.encoding, Stream::View, {left_, changed, entered_});
  events_.append_each(view.members, out);
}

void Fanout::let_leave(GateView& view, std::span<const uint32_t> aliases) {
  if (view.encoding == wire::NAMED) {
    for (const uint32_t alias : aliases) left_ += named_departures_.at(alias);
  } else {
    positions_.clear();
    for (const uint32_t alias : aliases) positions_.push_back(view.members.position_of(alias));
    std::ranges::sort(positions_);

    uint32_t next = 0;
    for (const uint32_t position : positions_) {
      append_varint(left_, position - std::exchange(next, position + 1));
    }
  }
  view.members.erase(aliases);
}

std::string_view Fanout::gather(const GateView& view) {
  if (view.encoding == wire::COMPACT) return compact_changes_.gather(view.members);
  changed_.clear();
  named_changes_.append_each(view.members, changed_);
  return changed_;
}

void Fanout::let_enter(GateView& view, std::span<const uint32_t> aliases) {
  view.members.insert(aliases);
  for (const uint32_t alias : aliases) {
    if (view.encoding == wire::COMPACT) append_varint(entered_, view.members.position_of(alias));
    entered_ += entries_[view.encoding].at(alias);
  }
}

}  // namespace throng
