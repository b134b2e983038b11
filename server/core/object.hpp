#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "throng/core/cascade.hpp"
#include "throng/core/change_set.hpp"
#include "throng/core/journal.hpp"
#include "throng/core/observer.hpp"

namespace throng {

class Node;
class Objects;

/// Refers to an object for longer than one call. It is empty once that object is destroyed.
class Handle {
 public:
  Handle() = default;
  Handle(const Object& object);

  Object* get() const;
  explicit operator bool() const { return get() != nullptr; }

  /// These two throw if the handle is empty.
  Object& operator*() const;
  Object* operator->() const { return &**this; }

  friend bool operator==(Handle, Handle) = default;

 private:
  Objects* objects_ = nullptr;
  uint32_t index_ = 0;
  uint64_t serial_ = 0;
};

/// A live instance of a class. Setting a value checks it, tells its observers, and marks it for
/// replication and saving. A reference to an Object is good until the end of the tick, even if it
/// is destroyed meanwhile; keep a Handle or the id for longer.
class Object : public Properties {
 public:
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  ObjectId id() const { return id_; }
  Objects& objects() const { return *objects_; }

  /// The element that this object was copied from, if any.
  const Element* prototype() const { return prototype_; }

  /// The class and the id, for messages.
  std::string describe() const;

  /// Throws an Error, and changes nothing, if the property does not admit the value.
  template <class T>
  void set(const Property<T>& property, std::type_identity_t<T> value, Reason reason = {}) {
    const auto key = static_cast<size_t>(property.key);
    if (key >= setters_.size() || !setters_[key].field) [[unlikely]] {
      class_->properties().throw_unbound(property);
    }
    assign(setters_[key], value, reason);
  }
  void set(std::string_view name, Value value, Reason reason = {}) {
    set(class_->properties().at(name), std::move(value), reason);
  }
  void set(const Field& field, Value value, Reason reason = {});

  /// Adds to a number. Throws, rather than wrapping round, if an int would overflow.
  void add(const Property<int64_t>& property, int64_t amount, Reason reason = {});

  Record record(const RecordName& name) { return {*this, class_->record(name)}; }
  Record record(std::string_view name) { return {*this, class_->record(name)}; }

  /// Observes this object alone, until it is destroyed. See Objects::observe.
  template <class T, class Function>
  Subscription observe(const Property<T>& property, Function function) {
    return add_observer(class_->properties().at(property).index,
                        property_callback<T>(std::move(function)));
  }
  template <class Function>
  Subscription observe(const RecordName& name, Function function) {
    return add_observer(class_->record(name).member, record_callback(std::move(function)));
  }

  /// Children are saved, replicated, moved and destroyed with their parent.
  Object* parent() const { return parent_; }
  const std::vector<Object*>& children() const { return children_; }
  Object& root();
  const Object& root() const { return parent_ ? parent_->root() : *this; }

  /// Makes a child from the prototype with that id.
  Object& add_child(std::string_view prototype);

  /// Moves this object and its children under `parent`; null makes it stand alone.
  void set_parent(Object* parent);

  /// Calls `visit` with this object, then with each descendant, parents first. The tree must
  /// not change meanwhile.
  template <class Visitor>
  void each_in_tree(Visitor&& visit) {
    visit(*this);
    for (Object* child : children_) child->each_in_tree(visit);
  }

  bool alive() const { return alive_; }
  void destroy();

  /// Its place in a scene, with its components. Throws if it is in none.
  Node& node() const;
  Node* find_node() const { return node_; }

  // The rest serves scenes, replication and saving. Rules have no need of it.

  /// Dense, and not given to another object until the tick after this one is destroyed.
  uint32_t index() const { return index_; }
  const Table& table(const RecordType& record) const;
  const ChangeSet& changes() const { return changes_; }

  /// Whether this tick created or destroyed it, or gave it or an ancestor another parent.
  bool restructured() const { return restructured_; }

  /// Rises with each change of parent, so it orders siblings.
  uint64_t attachment() const { return attachment_; }

  /// A pinned object, such as a player, cannot be destroyed or given a parent.
  bool pinned() const { return pinned_; }
  void set_pinned(bool pinned);

  /// Says that it was loaded as it stands, so this tick has not restructured it after all.
  void settle() { restructured_ = false; }
  void set_node(Node* node) { node_ = node; }

  /// Puts a stored value back: unchecked, unobserved and unmarked.
  void restore(const Field& field, const Value& value) { slots_.set_value(field, value); }

 private:
  friend class Handle;
  friend class Objects;
  friend class Record;
  friend class Row;

  Object(Objects& objects, const Class& type, const Slots& slots)
      : Properties(type, slots), objects_(&objects) {}

  template <class T>
  [[gnu::always_inline]] void assign(const Setter& setter, const T& value, Reason reason) {
    const auto [field, only, offset, member, observed, saved] = setter;
    if (!field->admits(value)) [[unlikely]] {
      refuse(*field, value);
    }
    const T before = slots_.at<T>(offset);
    if (before == value && !throng::has(field->flags, Flags::Force)) return;

    journal_->count_write(saved && stored_);
    if (journal_->active()) [[unlikely]] {
      return assign_undoably(*field, value, reason);
    }
    slots_.put(offset, value);
    changes_.mark(member);
    if (!listed_) list_as_changed();

    if (!own_observers_.empty() || (observed && !(only && cascade_->is_shallow()))) {
      notify(member, &before, &value, reason);
    } else if (observed && !only->cancelled && alive_) {
      const Cascade::Level level(*cascade_);
      only->callback(*this, &before, &value, reason);
    }
  }

  bool is_observed(uint32_t member) const {
    return !class_observers_[member].empty() || !own_observers_.empty();
  }

  template <class T>
  [[noreturn, gnu::noinline]] void refuse(const Field& field, const T& value) const {
    class_->properties().admit(field, value);
    broken_invariant("admit refuses whatever admits does", std::source_location::current());
  }

  void assign_undoably(const Field& field, Value value, Reason reason);
  void list_as_changed();
  void mark_restructured();
  void leave_parent();
  void join_parent(Object* parent);
  void notify(uint32_t member, const void* before, const void* now, Reason reason);
  void notify(const RecordChange& change);
  Subscription add_observer(uint32_t member, Observer::Callback callback);
  Table& own_table(const RecordType& record);
  Table& edit_row(const RecordType& record, uint32_t row, uint64_t columns);

  Objects* objects_;
  Cascade* cascade_ = nullptr;
  Journal* journal_ = nullptr;
  std::span<const Setter> setters_;                ///< By Key.
  const ObserverList* class_observers_ = nullptr;  ///< One list for each member.
  uint32_t index_ = 0;
  bool alive_ = true;
  bool listed_ = false;
  bool restructured_ = false;
  bool pinned_ = false;
  bool stored_ = false;  ///< Whether its root is pinned.
  ObserverList own_observers_;
  ChangeSet changes_;
  Node* node_ = nullptr;
  Object* parent_ = nullptr;
  std::vector<Object*> children_;
  std::vector<Table> tables_;  ///< Empty until a record is first written.
  ObjectId id_;
  uint64_t serial_ = 0;
  uint64_t attachment_ = 0;
  const Element* prototype_ = nullptr;
};

}  // namespace throng
