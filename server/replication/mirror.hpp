#pragma once

#include <functional>
#include <map>
#include <memory>

#include "throng/core/objects.hpp"
#include "throng/replication/compact_decoder.hpp"

namespace throng {

/// A client's live copy of the objects that it may see, built from either encoding. They are
/// ordinary Objects, so typed handles and observers work as they do in a game.
class Mirror {
 public:
  /// Called once an object is whole, and just before it is forgotten.
  std::function<void(Object&)> on_enter;
  std::function<void(Object&)> on_leave;

  /// Like Objects::observe. It may be called before the classes are known, and lasts for ever.
  template <class Member, class Function>
  void observe(const Member& member, Function function) {
    installers_.emplace_back([member, function](Objects& all) { all.observe(member, function); });
    if (objects_) installers_.back()(*objects_);
  }

  /// Applies a message's schema and changes, if it has any. After a failure the copy is not to
  /// be trusted until the next schema.
  Result<> apply(const wire::ServerMessage& message);

  /// Forgets every object.
  void clear();

  Object* find(ObjectId id) const { return objects_ ? objects_->find(id) : nullptr; }
  std::vector<Object*> objects() const;
  size_t size() const { return objects_ ? objects_->size() : 0; }

 private:
  struct Known {
    Handle object;
    uint32_t index = 0;  ///< For one in view, so that it can be prefetched without being read.
    compact::Baseline baseline;
  };

  using Entrants = std::vector<std::pair<uint64_t, Known>>;

  void reset(const wire::Schema& schema);
  void apply_view(const wire::ServerMessage& message);
  size_t prefetch_members(size_t from, size_t to) const;
  void insert(Entrants entrants);
  void apply_own(const wire::ServerMessage& message);
  void apply_named(const wire::Changes& changes);
  compact::Decoder decoder(std::string_view bytes) { return {bytes, *objects_, classes_}; }
  Object& known(ObjectId id) const;
  void forget(const std::vector<Object*>& objects) const;

  std::string schema_;
  std::unique_ptr<const Registry> registry_;
  std::vector<WireClass> classes_;
  std::unique_ptr<Objects> objects_;
  std::vector<std::function<void(Objects&)>> installers_;
  std::vector<Known> view_;
  std::map<uint64_t, Known> own_;
  std::vector<Object*> entered_;
};

}  // namespace throng
