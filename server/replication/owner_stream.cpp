#include "throng/replication/owner_stream.hpp"

#include "throng/replication/sections.hpp"

namespace throng {

OwnerStream::OwnerStream(Object& character, wire::Encoding encoding, Encoder& encoder,
                         Owners& owners)
    : character_(character), encoding_(encoding), encoder_(encoder), owners_(owners) {}

OwnerStream::~OwnerStream() {
  for (const uint32_t index : shown_) owners_[index] = {};
}

void OwnerStream::on_changed(const Object& object) {
  Shown& shown = owners_[object.index()];
  const ChangeSet& changes = object.changes();
  write_changes(shown.after_batch > batches_committed_ ? changed_while_held_ : changed_now_, object,
                changes, encoder_.wire_class(object).for_owner_now);

  // A Save member that the owner cannot see still makes its replies wait.
  if (!changes.members().intersects(object.type().saved())) return;
  if (shown.unsent_saves.empty()) with_saves_.push_back(&object);
  shown.unsent_saves.merge(changes, object.type().saved());
}

void OwnerStream::on_gone(const Object& object) {
  const Shown shown = std::exchange(owners_[object.index()], {});
  shown_.erase(object.index());
  if (!shown.unsent_saves.empty()) std::erase(with_saves_, &object);

  if (encoding_ == wire::COMPACT) {
    append_varint(uncut_.left, shown.number);
  } else {
    encoder_.write_departure(uncut_.left, object.id());
  }
  uncut_departures_.push_back(object.id());
  departing_.insert(object.id());
}

void OwnerStream::flush(std::string& out, bool boundary) {
  append_sections(held_, encoding_, Stream::Own, {.changed = changed_while_held_});
  changed_while_held_.clear();
  if (boundary && in_batch()) release(out);

  append_sections(out, encoding_, Stream::Own, {.changed = changed_now_});
  changed_now_.clear();
  if (boundary && awaits_cut()) cut();

  if (messages_.empty() || awaits_cut()) return;
  (in_batch() ? held_ : out) += messages_;
  messages_.clear();
}

void OwnerStream::release(std::string& out) {
  ++batches_committed_;
  out += std::exchange(held_, {});
  for (const ObjectId id : std::exchange(held_departures_, {})) {
    departing_.erase(departing_.find(id));
  }
}

void OwnerStream::cut() {
  ++batches_cut_;
  told_to_hold_ = false;
  for (const Object* object : with_saves_) {
    ChangeSet& saves = owners_[object->index()].unsent_saves;
    write_changes(uncut_.changed, *object, saves, encoder_.wire_class(*object).for_owner_saved);
    saves.clear();
  }
  with_saves_.clear();
  if (std::exchange(tree_changed_, false)) show_tree(character_);

  append_sections(held_, encoding_, Stream::Own, {uncut_.left, uncut_.changed, uncut_.entered});
  uncut_ = {};
  held_departures_ = std::exchange(uncut_departures_, {});
}

/// A container with nothing to show is still needed as the parent of what it holds.
bool OwnerStream::is_worth_showing(const Object& object) const {
  return &object == &character_ || !encoder_.wire_class(object).for_owner.empty() ||
         std::ranges::any_of(object.children(),
                             [&](const Object* child) { return is_worth_showing(*child); });
}

void OwnerStream::show_tree(const Object& object) {
  if (!is_worth_showing(object)) return;
  const BitSet& members = encoder_.wire_class(object).for_owner;

  if (Shown& shown = owners_[object.index()]; shown.stream != this) {
    shown = {this, next_number_++, batches_cut_};
    shown_.insert(object.index());
    if (encoding_ == wire::COMPACT) append_varint(uncut_.entered, shown.number);
    encoder_.write_entry(uncut_.entered, encoding_, object, members, shown.baseline);
  }
  for (const Object* child : object.children()) show_tree(*child);
}

void OwnerStream::write_changes(std::string& out, const Object& object, const ChangeSet& changes,
                                const BitSet& members) {
  Shown& shown = owners_[object.index()];
  const size_t start = out.size();
  if (encoding_ == wire::COMPACT) append_varint(out, shown.number);

  const size_t prefixed = out.size();
  encoder_.write_changes(out, encoding_, object, changes, members, shown.baseline);
  if (out.size() == prefixed) out.resize(start);
}

}  // namespace throng
