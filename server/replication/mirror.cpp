#include "throng/replication/mirror.hpp"

#include "throng/net/messages.hpp"
#include "throng/replication/named_decoder.hpp"

namespace throng {
namespace {

constexpr size_t prefetch_lead = 12;

/// Reads a skip count, and returns the position that it leads to from `next`.
size_t read_position(compact::Decoder& decoder, size_t& next, size_t size) {
  const uint64_t skipped = decoder.read_number();
  if (skipped >= size - next) throw Error("a position is outside the view");
  next += skipped;
  return next++;
}

}  // namespace

Result<> Mirror::apply(const wire::ServerMessage& message) {
  try {
    if (message.has_schema()) reset(message.schema());
    if (message.body_case() != wire::ServerMessage::BODY_NOT_SET) return {};
    if (!objects_) throw Error("changes came before the schema");

    entered_.clear();
    apply_view(message);
    apply_own(message);
    if (message.has_named()) apply_named(message.named());
    for (Object* object : entered_) {
      if (on_enter) on_enter(*object);
    }
    objects_->end_tick();
    return {};
  } catch (const Error& error) {
    return Failure{error.what()};
  }
}

void Mirror::clear() {
  view_.clear();
  own_.clear();
  forget(objects());
}

std::vector<Object*> Mirror::objects() const {
  std::vector<Object*> all;
  for (uint32_t index = 0; objects_ && index < objects_->index_limit(); ++index) {
    Object* object = objects_->at(index);
    if (object && object->alive()) all.push_back(object);
  }
  return all;
}

void Mirror::reset(const wire::Schema& schema) {
  clear();
  std::string bytes = schema.SerializeAsString();
  if (objects_ && bytes == schema_) return;

  objects_.reset();
  registry_ = registry_from(schema);
  classes_ = wire_classes(*registry_);
  objects_ = std::make_unique<Objects>(*registry_, IdSource(0));
  for (const auto& install : installers_) install(*objects_);
  schema_ = std::move(bytes);
}

void Mirror::apply_view(const wire::ServerMessage& message) {
  std::vector<Object*> leaving;
  size_t next = 0;
  for (auto in = decoder(message.left()); !in.at_end();) {
    Known& member = view_[read_position(in, next, view_.size())];
    leaving.push_back(&*std::exchange(member.object, {}));
  }
  if (!leaving.empty()) std::erase_if(view_, [](const Known& member) { return !member.object; });
  forget(leaving);

  next = 0;
  size_t fetched = 0;
  for (auto in = decoder(message.changed()); !in.at_end();) {
    Known& member = view_[read_position(in, next, view_.size())];
    fetched = prefetch_members(std::max(fetched, next), next + prefetch_lead);
    in.read_changes(*member.object, member.baseline);
  }

  Entrants entrants;
  for (auto in = decoder(message.entered()); !in.at_end();) {
    auto& [position, member] = entrants.emplace_back(in.read_number(), Known());
    member.object = *entered_.emplace_back(&in.read_entry(member.baseline));
    member.index = entered_.back()->index();
  }
  insert(std::move(entrants));
}

/// In a crowd the next changes are near. Returns where it stopped.
size_t Mirror::prefetch_members(size_t from, size_t to) const {
  for (; from < std::min(to, view_.size()); ++from) prefetch(objects_->at(view_[from].index));
  return from;
}

/// From the back, so that each member moves once.
void Mirror::insert(Entrants entrants) {
  std::ranges::sort(entrants, std::greater(), &Entrants::value_type::first);
  size_t unmoved = view_.size();
  view_.resize(view_.size() + entrants.size());

  size_t unfilled = view_.size();
  for (auto& [position, member] : entrants) {
    if (position >= unfilled || unfilled - position - 1 > unmoved) {
      throw Error("a position is outside the view, or taken twice");
    }
    while (--unfilled > position) view_[unfilled] = std::move(view_[--unmoved]);
    view_[position] = std::move(member);
  }
}

void Mirror::apply_own(const wire::ServerMessage& message) {
  const auto read_own = [&](compact::Decoder& in) {
    const auto found = own_.find(in.read_number());
    if (found == own_.end()) throw Error("an own object's number is unknown");
    return found;
  };

  std::vector<Object*> leaving;
  for (auto in = decoder(message.own_left()); !in.at_end();) {
    leaving.push_back(&*own_.extract(read_own(in)).mapped().object);
  }
  forget(leaving);

  for (auto in = decoder(message.own_changed()); !in.at_end();) {
    Known& member = read_own(in)->second;
    in.read_changes(*member.object, member.baseline);
  }

  for (auto in = decoder(message.own_entered()); !in.at_end();) {
    Known& member = own_[in.read_number()];
    member.object = *entered_.emplace_back(&in.read_entry(member.baseline));
  }
}

void Mirror::apply_named(const wire::Changes& changes) {
  std::vector<Object*> leaving;
  for (const wire::Ident& id : changes.left()) leaving.push_back(&known(from_wire(id)));
  forget(leaving);

  for (const wire::Appearance& entry : changes.entered()) {
    entered_.push_back(&create_copy(*objects_, registry_->class_named(entry.class_name()),
                                    from_wire(entry.id()), from_wire(entry.parent())));
  }
  for (const named::Edit& edit : named::entry_edits(changes)) {
    Object& object = known(edit.object);
    if (const auto* value = std::get_if<Value>(&edit.change)) {
      const Layout& properties = object.type().properties();
      const Field& field = properties.at(edit.member);
      object.restore(field, properties.admit(field, *value));
    } else {
      restore(std::get<RowEdit>(edit.change), object.record(edit.member));
    }
  }
  for (const named::Edit& edit : named::change_edits(changes)) {
    named::apply(edit, known(edit.object));
  }
}

Object& Mirror::known(ObjectId id) const {
  Object* object = find(id);
  if (!object) throw Error("object {} is unknown", to_string(id));
  return *object;
}

void Mirror::forget(const std::vector<Object*>& objects) const {
  for (Object* object : objects) {
    if (on_leave) on_leave(*object);
  }
  for (Object* object : objects) object->destroy();
}

}  // namespace throng
