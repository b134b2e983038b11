#include "throng/replication/replicator.hpp"

#include "throng/core/prefetch.hpp"
#include "throng/net/frames.hpp"

namespace throng {
namespace {

/// Keeps whatever `write` appends as the piece for that alias.
template <class Writer>
void add_piece(wire::Pieces& pieces, uint32_t alias, Writer write) {
  std::string& data = *pieces.mutable_data();
  const size_t start = data.size();
  write(data);
  if (data.size() == start) return;

  pieces.add_aliases(alias);
  pieces.add_sizes(data.size() - start);
}

}  // namespace

Replicator::Replicator(const Scenes& scenes)
    : objects_(scenes.objects()), encoder_(objects_.registry()), survey_(scenes, encoder_) {
  wire::ServerMessage message;
  *message.mutable_schema() = describe(objects_.registry());
  schema_frame_ = framed(message);
}

Viewer& Replicator::add_viewer(Object& character, LinkId gate, uint64_t session,
                               wire::Encoding encoding) {
  Viewer& viewer = *viewers_.emplace_back(std::make_unique<Viewer>(
      character, gate, session, encoding, ++viewers_added_, encoder_, owners_));
  viewer.position_ = viewers_.size() - 1;
  replicas_.resize(objects_.index_limit());
  replicas_[character.index()].viewer = &viewer;
  ++outboxes_[gate].viewers[encoding];
  return viewer;
}

OwnerStream::Unsent Replicator::remove_viewer(Viewer& viewer) {
  for (const uint32_t member : viewer.view_.members()) unwatch(member, viewer.encoding_);
  replicas_[viewer.character_.index()].viewer = nullptr;

  auto& counts = outboxes_.at(viewer.gate_).viewers;
  --counts[viewer.encoding_];
  if (counts == decltype(Outbox::viewers){}) outboxes_.erase(viewer.gate_);

  viewer.own_.send(to_all_);
  OwnerStream::Unsent unsent = viewer.own_.take_unsent();
  viewers_.back()->position_ = viewer.position_;
  std::swap(viewers_[viewer.position_], viewers_.back());
  viewers_.pop_back();
  return unsent;
}

Viewer* Replicator::viewer_of(const Object& object) const {
  const uint32_t index = object.root().index();
  return index < replicas_.size() ? replicas_[index].viewer : nullptr;
}

void Replicator::send_to_view(const Object& source, std::string_view frames) {
  if (Viewer* owner = viewer_of(source)) owner->send(frames);

  Events& events = events_[source.index()];
  events.frames += frames;
  for (const Object* object = &source; object; object = object->parent()) {
    if (const Node* node = object->find_node()) events.lineage.push_back(node);
  }
}

void Replicator::publish(bool boundary, const BatchSink& sink) {
  replicas_.resize(objects_.index_limit());
  owners_.resize(objects_.index_limit());

  survey_.begin_tick();

  // Changes first: an entry resets the baseline that they are measured from.
  const auto fetch_state = [&](const Object& object) {
    object.slots().prefetch();
    prefetch(&replicas_[object.index()]);
    prefetch(&owners_[object.index()]);
    prefetch(owners_[object.index()].stream, 128);
  };
  each_prefetched(objects_.changed(), fetch_state, [&](Object& object) { note_change(object); });
  each_prefetched(
      viewers_, [&](const Viewer& viewer) { viewer.view_.prefetch(survey_); },
      [&](Viewer& viewer) { serve(viewer, boundary); });
  send_batches(sink);
  free_aliases();
}

void Replicator::note_change(Object& object) {
  OwnerStream* owner = owners_[object.index()].stream;
  if (owner && !object.restructured()) {
    owner->on_changed(object);
  } else {
    if (owner) owner->on_gone(object);
    Viewer* viewer = object.alive() ? viewer_of(object) : nullptr;
    if (viewer &&
        (object.restructured() || object.changes().members().intersects(object.type().saved()))) {
      viewer->own_.on_tree_changed();
    }
  }
  if (object.restructured()) return;

  Replica& replica = replicas_[object.index()];
  for (const wire::Encoding encoding : {wire::COMPACT, wire::NAMED}) {
    if (replica.watchers[encoding] == 0) continue;
    add_piece(*shared_[encoding].mutable_changes(), *replica.alias, [&](std::string& out) {
      const size_t start = out.size();
      encoder_.write_changes(out, encoding, object, object.changes(),
                             encoder_.wire_class(object).for_others, replica.baseline);
      if (out.size() > start) updates_ += replica.watchers[encoding];
    });
  }
}

void Replicator::serve(Viewer& viewer, bool boundary) {
  wire::Deliveries& all = *outboxes_.at(viewer.gate_).message.mutable_batch()->mutable_deliveries();
  std::string& frames = *all.mutable_frames();
  const size_t start = frames.size();
  if (!viewer.unheld_.empty()) frames += std::exchange(viewer.unheld_, {});

  const size_t departing = viewer.own_.departing().size();
  const bool shares = !to_all_.empty() && !viewer.own_.is_holding();
  if (!to_all_.empty() && !shares) viewer.own_.send(to_all_);
  viewer.own_.flush(frames, boundary);
  if (viewer.own_.departing().size() != departing) viewer.view_.invalidate();

  viewer.view_.refresh(viewer.own_.departing(), survey_, view_changes_);
  const auto& [left, entered] = view_changes_;
  if (!shares && frames.size() == start && left.empty() && entered.empty()) return;

  for (const uint32_t index : left) {
    note_departure(viewer, index, frames);
    all.add_left(*replicas_[index].alias);
  }
  for (const uint32_t index : entered) {
    note_entry(viewer, index);
    all.add_entered(*replicas_[index].alias);
  }
  all.add_sessions(viewer.session_);
  all.add_hears_all(shares);
  all.add_frame_bytes(frames.size() - start);
  all.add_left_counts(left.size());
  all.add_entered_counts(entered.size());
}

void Replicator::note_entry(const Viewer& viewer, uint32_t index) {
  const wire::Encoding encoding = viewer.encoding_;
  Replica& replica = replicas_[index];
  ++replica.watchers[encoding];
  if (!replica.alias) replica.alias = new_alias();
  if (std::exchange(replica.entry_tick[encoding], survey_.tick()) == survey_.tick()) return;

  const Object& object = *objects_.at(index);
  add_piece(*shared_[encoding].mutable_entries(), *replica.alias, [&](std::string& out) {
    encoder_.write_entry(out, encoding, object, encoder_.wire_class(object).for_others,
                         replica.baseline);
  });
}

void Replicator::note_departure(const Viewer& viewer, uint32_t index, std::string& frames) {
  Replica& replica = replicas_[index];
  const Object& object = *objects_.at(index);
  unwatch(index, viewer.encoding_);
  if (viewer.encoding_ == wire::NAMED &&
      std::exchange(replica.departure_tick, survey_.tick()) != survey_.tick()) {
    add_piece(*shared_[wire::NAMED].mutable_departures(), *replica.alias,
              [&](std::string& out) { encoder_.write_departure(out, object.id()); });
  }

  // The gate gives events to those who see their source, which nobody does once it is destroyed.
  const auto events = object.alive() ? events_.end() : events_.find(index);
  if (events == events_.end()) return;
  const auto hides = [&](const Node* node) { return node->hidden_from(viewer.character_.id()); };
  if (std::ranges::none_of(events->second.lineage, hides)) frames += events->second.frames;
}

void Replicator::unwatch(uint32_t index, wire::Encoding encoding) {
  --replicas_[index].watchers[encoding];
  if (!replicas_[index].is_watched()) unwatched_.push_back(index);
}

uint32_t Replicator::new_alias() {
  if (spare_aliases_.empty()) return aliases_made_++;
  const uint32_t alias = spare_aliases_.back();
  spare_aliases_.pop_back();
  return alias;
}

/// Only after the batches, which hold every departure that names them.
void Replicator::free_aliases() {
  for (const uint32_t index : unwatched_) {
    Replica& replica = replicas_[index];
    if (replica.is_watched() || !replica.alias) continue;
    spare_aliases_.push_back(*std::exchange(replica.alias, std::nullopt));
  }
  unwatched_.clear();
}

void Replicator::send_batches(const BatchSink& sink) {
  wire::Pieces events;
  for (const auto& entry : std::exchange(events_, {})) {
    const std::optional<uint32_t> alias = replicas_[entry.first].alias;
    if (alias) add_piece(events, *alias, [&](std::string& out) { out += entry.second.frames; });
  }

  for (auto& [gate, outbox] : outboxes_) {
    wire::Batch& batch = *outbox.message.mutable_batch();
    if (outbox.viewers[wire::COMPACT] > 0) *batch.mutable_compact() = shared_[wire::COMPACT];
    if (outbox.viewers[wire::NAMED] > 0) *batch.mutable_named() = shared_[wire::NAMED];
    *batch.mutable_events() = events;
    batch.set_to_all(to_all_);

    const bool has_news = !batch.deliveries().sessions().empty() || !events.data().empty() ||
                          !batch.compact().changes().data().empty() ||
                          !batch.named().changes().data().empty();
    if (has_news) sink(gate, outbox.message);
    outbox.message.Clear();
  }
  for (wire::SharedPieces& pieces : shared_) pieces.Clear();
  to_all_.clear();
}

}  // namespace throng
