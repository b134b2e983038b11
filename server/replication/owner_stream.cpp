#include "throng/replication/owner_stream.hpp"

#include "throng/core/objects.hpp"
#include "throng/replication/sections.hpp"

namespace throng {

OwnerStream::OwnerStream(Object& character, wire::Encoding encoding, Encoder& encoder,
                         Owners& owners)
    : character_(character), encoding_(encoding), encoder_(encoder), owners_(owners) {}

OwnerStream::~OwnerStream() {
  for (const auto& [index, shown] : shown_) owners_[index] = nullptr;
}

void OwnerStream::on_gone(const Object& object) {
  const uint64_t number = shown_.extract(object.index()).mapped().number;
  owners_[object.index()] = nullptr;
  if (encoding_ == wire::COMPACT) {
    append_varint(uncut_.left, number);
  } else {
    encoder_.write_departure(uncut_.left, object.id());
  }
  uncut_departures_.push_back(object.id());
  departing_.insert(object.id());
}

void OwnerStream::flush(std::string& out, bool boundary) {
  if (boundary && in_batch_) release(out);
  if (!changed_.empty()) route_changes(out);
  if (boundary && awaits_cut()) cut();

  if (messages_.empty() || awaits_cut()) return;
  (in_batch_ ? held_ : out) += messages_;
  messages_.clear();
}

std::string OwnerStream::take_unsent() {
  return std::exchange(held_, {}) + std::exchange(messages_, {});
}

void OwnerStream::release(std::string& out) {
  in_batch_ = false;
  out += std::exchange(held_, {});
  for (const uint32_t index : std::exchange(held_entries_, {})) {
    if (const auto found = shown_.find(index); found != shown_.end()) found->second.is_held = false;
  }
  for (const ObjectId id : std::exchange(held_departures_, {})) {
    departing_.erase(departing_.find(id));
  }
}

void OwnerStream::route_changes(std::string& out) {
  Draft now;
  Draft later;
  for (const uint32_t index : changed_) {
    Shown& shown = shown_.at(index);
    const ChangeSet& changes = shown.object->changes();
    const WireClass& wire = encoder_.wire_class(*shown.object);
    write_changes(shown.is_held ? later : now, shown, changes, wire.for_owner_now);

    // A Save member that the owner cannot see still makes its replies wait.
    if (!changes.members().intersects(shown.object->type().saved())) continue;
    if (shown.unsent_saves.empty()) with_saves_.push_back(index);
    shown.unsent_saves.merge(changes, shown.object->type().saved());
  }
  changed_.clear();
  finish(now, out);
  finish(later, held_);
}

void OwnerStream::cut() {
  for (const uint32_t index : std::exchange(with_saves_, {})) {
    const auto found = shown_.find(index);
    if (found == shown_.end()) continue;

    Shown& shown = found->second;
    write_changes(uncut_, shown, shown.unsent_saves,
                  encoder_.wire_class(*shown.object).for_owner_saved);
    shown.unsent_saves.clear();
  }
  if (std::exchange(tree_changed_, false)) show_tree(character_);

  finish(uncut_, held_);
  held_departures_ = std::exchange(uncut_departures_, {});
  in_batch_ = true;
}

void OwnerStream::show_tree(Object& object) {
  const BitSet& members = encoder_.wire_class(object).for_owner;
  if (members.empty() && &object != &character_) return;

  if (owners_[object.index()] != this) {
    owners_[object.index()] = this;
    Shown& shown = shown_[object.index()] = {&object, next_number_++};
    held_entries_.push_back(object.index());
    if (encoding_ == wire::COMPACT) append_varint(uncut_.entered, shown.number);
    encoder_.write_entry(uncut_.entered, encoding_, object, members, shown.baseline);
  }
  for (Object* child : object.children()) show_tree(*child);
}

void OwnerStream::write_changes(Draft& draft, Shown& shown, const ChangeSet& changes,
                                const BitSet& members) {
  const size_t start = draft.changed.size();
  if (encoding_ == wire::COMPACT) append_varint(draft.changed, shown.number);

  const size_t prefixed = draft.changed.size();
  encoder_.write_changes(draft.changed, encoding_, *shown.object, changes, members, shown.baseline);
  if (draft.changed.size() == prefixed) draft.changed.resize(start);
}

void OwnerStream::finish(Draft& draft, std::string& out) const {
  append_sections(out, encoding_, Stream::Own, {draft.left, draft.changed, draft.entered});
  draft = {};
}

}  // namespace throng
