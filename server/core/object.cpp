#include "throng/core/object.hpp"

#include <algorithm>

#include "throng/core/objects.hpp"

namespace throng {
namespace {

constexpr size_t deepest_tree = 32;

size_t depth_of(const Object* object) {
  return object ? 1 + depth_of(object->parent()) : 0;
}

size_t height_of(const Object& object) {
  size_t below = 0;
  for (const Object* child : object.children()) below = std::max(below, height_of(*child));
  return 1 + below;
}

}  // namespace

Handle::Handle(const Object& object)
    : objects_(object.objects_), index_(object.index_), serial_(object.serial_) {}

Object* Handle::get() const {
  Object* object = objects_ ? objects_->at(index_) : nullptr;
  return object && object->serial_ == serial_ && object->alive_ ? object : nullptr;
}

Object& Handle::operator*() const {
  Object* object = get();
  if (!object) throw Error("the handle is empty: its object is gone");
  return *object;
}

std::string Object::describe() const {
  return fmt::format("{} {}", class_->name(), to_string(id_));
}

void Object::set(const Field& field, Value value, Reason reason) {
  if (type_of(value) != field.type) value = class_->properties().admit(field, std::move(value));
  std::visit(
      [&](const auto& held) { assign(setters_[static_cast<size_t>(field.key)], held, reason); },
      value);
}

void Object::assign_undoably(const Field& field, Value value, Reason reason) {
  Value before = slots_.value(field);
  journal_->on_undo([this, &field, before, marked = changes_.members().contains(field.index)] {
    slots_.set_value(field, before);
    if (!marked) changes_.unmark(field.index);
  });
  slots_.set_value(field, value);
  changes_.mark(field.index);
  if (!listed_) list_as_changed();
  if (!is_observed(field.index) || journal_->is_quiet()) return;

  journal_->on_success([this, &field, before = std::move(before), now = std::move(value),
                        why = std::string(reason)] {
    if (journal_->in_cycle()) return;
    with_type(field.type, [&]<class T>() {
      notify(field.index, &std::get<T>(before), &std::get<T>(now), why);
    });
  });
}

void Object::add(const Property<int64_t>& property, int64_t amount, Reason reason) {
  int64_t sum = 0;
  if (__builtin_add_overflow(get(property), amount, &sum)) {
    throw Error("{}.{}: adding {} would overflow", class_->name(), property.name, amount);
  }
  set(property, sum, reason);
}

Object& Object::root() {
  return parent_ ? parent_->root() : *this;
}

Object& Object::add_child(std::string_view prototype) {
  Object& child = objects_->create(objects_->registry().element(prototype));
  try {
    child.set_parent(this);
  } catch (...) {
    child.destroy();
    throw;
  }
  return child;
}

void Object::set_parent(Object* parent) {
  if (parent == parent_) return;
  if (pinned_) throw Error("{} is stored on its own, so it cannot be a child", describe());
  if (!alive_ || (parent && !parent->alive_)) {
    throw Error("{} or its new parent is destroyed", describe());
  }
  for (const Object* ancestor = parent; ancestor; ancestor = ancestor->parent_) {
    if (ancestor == this) throw Error("{} cannot be its own ancestor", describe());
  }
  if (depth_of(parent) + height_of(*this) > deepest_tree) {
    throw Error("{}: objects nest at most {} deep", describe(), deepest_tree);
  }

  leave_parent();
  join_parent(parent);
  each_in_tree([](Object& moved) { moved.mark_restructured(); });
  if (objects_->listener_) objects_->listener_->on_reparented(*this);
}

void Object::destroy() {
  if (!alive_) return;
  if (pinned_) throw Error("{} is stored on its own, so a rule cannot destroy it", describe());

  // Dead first, so that the components which clear below cannot destroy it a second time.
  alive_ = false;
  journal_->on_undo([this] {
    alive_ = true;
    objects_->by_id_[id_] = this;
  });
  while (!children_.empty()) {
    Object* child = children_.back();
    child->destroy();
    child->leave_parent();
  }
  if (objects_->listener_) objects_->listener_->on_destroyed(*this);
  leave_parent();
  mark_restructured();
  objects_->forget(*this);
}

void Object::set_pinned(bool pinned) {
  pinned_ = pinned;
  each_in_tree([&](Object& member) { member.stored_ = pinned; });
}

Node& Object::node() const {
  if (!node_) throw Error("{} is not in a scene", describe());
  return *node_;
}

const Table& Object::table(const RecordType& record) const {
  static const Table no_rows;
  return tables_.empty() ? no_rows : tables_[&record - class_->records().data()];
}

Table& Object::own_table(const RecordType& record) {
  tables_.resize(class_->records().size());
  return tables_[&record - class_->records().data()];
}

Table& Object::edit_row(const RecordType& record, uint32_t row, uint64_t columns) {
  Table& table = own_table(record);
  journal_->count_write(stored_ && class_->saved().contains(record.member));
  if (journal_->active()) {
    const ChangeSet::RowKey key{record.member, row};
    const RowData* found = table.find(row);
    journal_->on_undo([this, &table, key, before = found ? std::optional(*found) : std::nullopt,
                       marked = changes_.members().contains(key.member),
                       marked_columns = changes_.columns_of(key)] {
      table.take(key.row);
      table.put(key.row, before);
      changes_.reset_row(key, marked_columns);
      if (!marked) changes_.unmark(key.member);
    });
  }

  changes_.mark_row(record.member, row, columns);
  if (!listed_) list_as_changed();
  return table;
}

void Object::list_as_changed() {
  listed_ = true;
  objects_->changed_.push_back(this);
}

void Object::mark_restructured() {
  journal_->on_undo([this, restructured = restructured_, stored = stored_] {
    restructured_ = restructured;
    stored_ = stored;
  });
  const bool was_stored = std::exchange(stored_, parent_ && parent_->stored_);
  journal_->count_write(was_stored || stored_);
  restructured_ = true;
  if (!listed_) list_as_changed();
}

void Object::leave_parent() {
  if (!parent_) return;
  Object* parent = std::exchange(parent_, nullptr);
  auto& siblings = parent->children_;
  const auto next =
      siblings.erase(std::ranges::lower_bound(siblings, attachment_, {}, &Object::attachment_));
  journal_->on_undo([this, parent, position = next - siblings.begin()] {
    parent_ = parent;
    parent->children_.insert(parent->children_.begin() + position, this);
  });
}

void Object::join_parent(Object* parent) {
  journal_->on_undo([this, attachment = attachment_] {
    leave_parent();
    attachment_ = attachment;
  });
  parent_ = parent;
  attachment_ = ++objects_->last_serial_;
  if (parent) parent->children_.push_back(this);
}

void Object::notify(uint32_t member, const void* before, const void* now, Reason reason) {
  cascade_->note(*class_, member);
  const Cascade::Level level(*cascade_);

  // By index, and only up to today's end: an observer may subscribe others.
  const ObserverList& shared = class_observers_[member];
  for (size_t i = 0, end = shared.size(); i < end && alive_; ++i) {
    const Observer& observer = *shared[i];
    if (!observer.cancelled) observer.callback(*this, before, now, reason);
  }
  for (size_t i = 0, end = own_observers_.size(); i < end && alive_; ++i) {
    const Observer& observer = *own_observers_[i];
    if (observer.member == member && !observer.cancelled) {
      observer.callback(*this, before, now, reason);
    }
  }
}

void Object::notify(const RecordChange& change) {
  if (!journal_->active()) return notify(change.record.member, nullptr, &change, change.reason);
  if (journal_->is_quiet()) return;

  journal_->on_success([this, later = change, why = std::string(change.reason)]() mutable {
    later.reason = why;
    if (!journal_->in_cycle()) notify(later);
  });
}

Subscription Object::add_observer(uint32_t member, Observer::Callback callback) {
  auto observer = std::make_shared<Observer>(std::move(callback), member);
  objects_->append_observer(own_observers_, observer);
  return Subscription(observer);
}

}  // namespace throng
