#include "throng/scene/node.hpp"

#include "throng/scene/scenes.hpp"
#include "throng/scene/walk.hpp"

namespace throng {

Journal& Node::journal() const {
  return object_.objects().journal();
}

void Node::remember() {
  if (!journal().active()) return;
  journal().after_undo([this, scene = scene_, present = present_, switched_on = switched_on_,
                        name = name_, tags = tags_] {
    if (leaving_) return;
    set_present(false);
    std::tie(scene_, switched_on_, name_, tags_) = std::tie(scene, switched_on, name, tags);
    set_present(present);
    refresh_tree();
  });
}

void Node::set_name(std::string name) {
  remember();
  if (present_) scene_->names_.erase(name_, object_);
  name_ = std::move(name);
  if (present_) scene_->names_.insert(name_, object_);
}

void Node::tag(std::string tag) {
  if (has_tag(tag)) return;
  remember();
  if (present_) scene_->tags_.insert(tag, object_);
  tags_.push_back(std::move(tag));
}

void Node::untag(const std::string& tag) {
  remember();
  if (present_) scene_->tags_.erase(tag, object_);
  std::erase(tags_, tag);
}

void Node::set_active(bool active) {
  remember();
  switched_on_ = active;
  refresh_tree();
}

void Node::set_hidden(ObjectId viewer, bool hidden) {
  if (hidden_from(viewer) == hidden) return;
  journal().on_undo([this, viewer, hidden] { set_hidden(viewer, !hidden); });

  const auto place = std::ranges::lower_bound(hidden_from_, viewer);
  hidden ? hidden_from_.insert(place, viewer) : hidden_from_.erase(place);
  scene_->disturb(object_);
}

void Node::walk_to(Vector3 goal, float pace) {
  if (object_.parent()) throw Error("{} moves only with its parent", object_.describe());
  if (!object_.has(builtin::speed)) throw Error("{} has no float Speed", object_.describe());
  if (!std::isfinite(length(goal) * pace) || pace <= 0) {
    throw Error("a walk needs a finite goal, and a pace above zero");
  }
  journal().on_success([this, goal, pace] {
    if (!present_) return;
    Walk* walk = find<Walk>();
    (walk ? *walk : add<Walk>()).begin(goal, pace);
  });
}

void Node::stop_walking() {
  journal().on_success([this] {
    if (Walk* walk = find<Walk>()) walk->stop();
  });
}

bool Node::walking() const {
  const Walk* walk = find<Walk>();
  return walk && walk->under_way();
}

Component& Node::add(std::string_view name) {
  return attach(scene_->scenes().make_component(name));
}

Component& Node::attach(std::unique_ptr<Component> component) {
  if (leaving_) throw Error("{} is leaving its scene", object_.describe());
  for (const auto& other : components_) {
    if (!component->family_ || other->family_ != component->family_) continue;
    throw Error("{} already has {}, which is of the same family as {}", object_.describe(),
                other->name(), component->name());
  }

  Component& added = *components_.emplace_back(std::move(component));
  added.node_ = this;
  added.attached_ = true;
  relist(added);
  journal().on_undo([this, &added] { remove(added); });
  journal().on_success([this, &added] {
    if (!added.attached_) return;
    added.initialised_ = true;
    scene_->scenes().guard().run(added.name(), &object_, [&] { added.init(); });
  });
  return added;
}

void Node::remove(Component& component) {
  const auto found = std::ranges::find(components_, &component, &std::unique_ptr<Component>::get);
  if (found == components_.end()) return;

  // Kept until the tick ends, because it may be the caller.
  Scenes& scenes = scene_->scenes();
  scenes.removed_components_.push_back(std::move(*found));
  const ptrdiff_t position = found - components_.begin();
  components_.erase(found);
  component.attached_ = false;
  relist(component);
  journal().on_undo([this, &component, position] { reattach(component, position); });
  journal().on_success([this, &scenes, &component] {
    if (!component.initialised_) return;
    scenes.guard().run(component.name(), &object_, [&] { component.clear(); });
  });
}

void Node::reattach(Component& component, ptrdiff_t position) {
  auto removed = scene_->scenes().removed_components_ | std::views::reverse;
  const auto kept = std::ranges::find(removed, &component, &std::unique_ptr<Component>::get);
  components_.insert(components_.begin() + position, std::move(*kept));
  component.attached_ = true;
  relist(component);
}

void Node::relist(Component& component) {
  scene_->scenes().updates_.set_listed(
      component, active_ && component.attached_ && component.awake_ && component.updates_);
}

void Node::set_present(bool present) {
  if (present == present_) return;
  present_ = present;

  auto& objects = scene_->objects_;
  if (present) {
    position_in_scene_ = objects.size();
    objects.push_back(&object_);
    if (object_.pinned()) scene_->pinned_.emplace(object_.index(), &object_);
    scene_->names_.insert(name_, object_);
    for (const std::string& tag : tags_) scene_->tags_.insert(tag, object_);
  } else {
    objects[position_in_scene_] = objects.back();
    objects[position_in_scene_]->node().position_in_scene_ = position_in_scene_;
    objects.pop_back();
    scene_->pinned_.erase(object_.index());
    scene_->names_.erase(name_, object_);
    for (const std::string& tag : tags_) scene_->tags_.erase(tag, object_);
  }
  refresh();
  const auto& on_moved = scene_->scenes().on_pinned_moved;
  if (object_.pinned() && on_moved) on_moved(object_);
}

void Node::refresh() {
  const Object* parent = object_.parent();
  const Node* parent_node = parent ? parent->find_node() : nullptr;
  active_ = present_ && switched_on_ && (!parent || (parent_node && parent_node->active_));

  if (active_ && !parent) {
    scene_->grid_.place(grid_slot_, object_.index(), transform().position());
  } else {
    scene_->grid_.remove(grid_slot_);
  }
  for (const auto& component : components_) relist(*component);
  scene_->disturb(object_);
}

void Node::refresh_tree() {
  object_.each_in_tree([](Object& object) {
    if (Node* node = object.find_node()) node->refresh();
  });
}

}  // namespace throng
