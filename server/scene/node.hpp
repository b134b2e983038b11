#pragma once

#include <memory>
#include <string>
#include <vector>

#include "throng/scene/component.hpp"
#include "throng/scene/grid.hpp"
#include "throng/scene/transform.hpp"

namespace throng {

/// What an object has while it is in a scene: a name, tags, an active switch and components.
/// None of it is saved. Get one with `object.node()`; it lasts until the end of the tick at least.
class Node {
 public:
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  Object& object() const { return object_; }
  Scene& scene() const { return *scene_; }
  Transform transform() const { return Transform(object_); }

  const std::string& name() const { return name_; }
  void set_name(std::string name);

  bool has_tag(std::string_view tag) const { return std::ranges::contains(tags_, tag); }
  void tag(std::string tag);
  void untag(const std::string& tag);

  /// An inactive object, with its children, is not updated, not found nearby and not seen.
  /// Its timers go on.
  void set_active(bool active);

  /// False if this object or any ancestor is switched off.
  bool active() const { return active_; }

  /// Hides this object, with its children and its events, from one player.
  void hide_from(const Object& viewer) { set_hidden(viewer.id(), true); }
  void show_to(const Object& viewer) { set_hidden(viewer.id(), false); }
  bool hidden_from_anyone() const { return !hidden_from_.empty(); }
  bool hidden_from(ObjectId viewer) const {
    return !hidden_from_.empty() && std::ranges::binary_search(hidden_from_, viewer);
  }

  /// Sets off along the scene's path to `goal`, at `pace` times the object's Speed, turning it as
  /// it goes. Whatever else moves the object ends the walk.
  void walk_to(Vector3 goal, float pace = 1);
  void stop_walking();
  bool walking() const;

  /// Attaches and initialises a component. Throws if its family already has a member here.
  template <std::derived_from<Component> T, class... Args>
  T& add(Args&&... args) {
    return static_cast<T&>(attach(Component::make<T>(std::forward<Args>(args)...)));
  }

  /// Attaches the component that was defined under that name.
  Component& add(std::string_view name);

  /// The first component that is a T or derives from it, or null.
  template <class T>
  T* find() const {
    for (const auto& component : components_) {
      if (auto* match = dynamic_cast<T*>(component.get())) return match;
    }
    return nullptr;
  }

  /// Clears and removes a component. It may remove itself.
  void remove(Component& component);

  /// Removes every component that is a T.
  template <class T>
  void remove() {
    while (T* component = find<T>()) remove(*component);
  }

 private:
  friend class Component;
  friend class Scene;
  friend class Scenes;

  explicit Node(Object& object) : object_(object) {}

  Journal& journal() const;

  /// Has a transaction that fails put back everything here but the components.
  void remember();

  void set_hidden(ObjectId viewer, bool hidden);
  Component& attach(std::unique_ptr<Component> component);
  void reattach(Component& component, ptrdiff_t position);
  void relist(Component& component);

  /// Enters or leaves the lists and indexes of `scene_`.
  void set_present(bool present);

  /// Brings `active_`, the grid and the update list in line with the switches and the parent.
  void refresh();
  void refresh_tree();

  bool active_ = false;
  bool switched_on_ = true;
  bool present_ = false;
  bool leaving_ = false;
  std::vector<ObjectId> hidden_from_;  ///< Sorted.
  Object& object_;
  Scene* scene_ = nullptr;
  Grid::Slot grid_slot_;
  uint64_t moved_in_tick_ = 0;
  float moved_ = 0;  ///< How far it went in that tick.
  uint32_t position_in_scene_ = 0;
  std::string name_;
  std::vector<std::string> tags_;
  std::vector<std::unique_ptr<Component>> components_;
};

}  // namespace throng
