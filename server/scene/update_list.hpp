#pragma once

#include <vector>

#include "throng/core/guard.hpp"
#include "throng/core/prefetch.hpp"
#include "throng/scene/node.hpp"

namespace throng {

/// The components that want an update each tick. Any may be added or removed while it runs: one
/// that is added waits for the next tick, and one that is removed is not called again.
class UpdateList {
 public:
  void set_listed(Component& component, bool listed) {
    if (listed == (component.list_position_ != Component::unlisted)) return;

    if (listed) {
      component.list_position_ = components_.size();
      components_.push_back(&component);
    } else {
      components_[std::exchange(component.list_position_, Component::unlisted)] = nullptr;
    }
  }

  void update(Seconds elapsed, const Guard& guard) {
    if (std::erase(components_, nullptr) > 0) {
      for (size_t i = 0; i < components_.size(); ++i) components_[i]->list_position_ = i;
    }

    for (size_t i = 0, end = components_.size(); i < end; ++i) {
      if (i + 8 < end) fetch_ahead(i);
      Component* component = components_[i];
      if (!component) continue;
      guard.run(component->name(), &component->node_->object(),
                [&] { component->update(elapsed); });
    }
  }

 private:
  /// Each step of the way to an object is a miss in the cache, so each is begun in its turn.
  void fetch_ahead(size_t i) const {
    if (const Component* next = components_[i + 8]) prefetch(next->node_, 128);
    if (const Component* next = components_[i + 4]) prefetch(&next->node_->object(), 256);
    if (const Component* next = components_[i + 2]) next->node_->object().slots().prefetch();
  }

  std::vector<Component*> components_;
};

}  // namespace throng
