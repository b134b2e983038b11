#pragma once

#include <memory>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "throng/core/object.hpp"
#include "throng/core/registry.hpp"

namespace throng {

/// Owns the live objects of one process, their class-wide observers, and the list of those that
/// changed in this tick. An object that nothing touches is on no list and costs nothing.
class Objects {
 public:
  /// Told at once when the tree changes.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_reparented(Object& object) = 0;
    virtual void on_destroyed(Object& object) = 0;
  };

  Objects(const Registry& registry, IdSource ids);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;

  const Registry& registry() const { return registry_; }
  ObjectId next_id() { return ids_.next(); }
  size_t size() const { return by_id_.size(); }

  /// A new object with the class's defaults, or a copy of a prototype. Without an `id` it gets
  /// a fresh one.
  Object& create(const Class& type, ObjectId id = {});
  Object& create(const Element& prototype, ObjectId id = {});

  /// Null if there is no such live object here.
  Object* find(ObjectId id) const;

  /// Calls `function(object, before, now[, reason])` after each change of the property, on the
  /// handle's class and those derived from it. Observers run in the order in which they were
  /// added, and may set, subscribe, cancel and destroy. What they throw reaches the setter.
  template <class T, class Function>
  Subscription observe(const Property<T>& property, Function function) {
    return observe_class(property, property_callback<T>(std::move(function)));
  }

  /// Calls `function(object, const RecordChange&)` after each change of the record.
  template <class Function>
  Subscription observe(const RecordName& record, Function function) {
    return observe_class(record, record_callback(std::move(function)));
  }

  Journal& journal() { return journal_; }
  void set_listener(Listener* listener) { listener_ = listener; }

  /// The object with that Object::index, even if it was destroyed in this tick.
  Object* at(uint32_t index) const { return all_[index].get(); }
  uint32_t index_limit() const { return all_.size(); }

  /// What was set, created, moved or destroyed in this tick, in order of first change.
  const std::vector<Object*>& changed() const { return changed_; }

  /// Forgets this tick's changes and frees what it destroyed.
  void end_tick();

 private:
  friend class Object;

  Object& adopt(const Class& type, const Slots& slots, ObjectId id);
  void forget(const Object& object) { by_id_.erase(object.id()); }
  Subscription observe_class(const MemberName& member, Observer::Callback callback);
  void append_observer(ObserverList& list, std::shared_ptr<Observer> observer);

  const Registry& registry_;
  IdSource ids_;
  Listener* listener_ = nullptr;
  std::vector<std::vector<ObserverList>> observers_;  ///< By class, then by member.
  std::vector<std::vector<Setter>> setters_;          ///< By class, then by Key.
  std::vector<std::unique_ptr<Object>> all_;
  std::vector<uint32_t> free_indices_;
  absl::flat_hash_map<ObjectId, Object*> by_id_;
  std::vector<Object*> changed_;
  uint64_t last_serial_ = 0;
  Journal journal_;
  Cascade cascade_;
};

}  // namespace throng
