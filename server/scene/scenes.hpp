#pragma once

#include <functional>
#include <map>
#include <memory>

#include "throng/core/objects.hpp"
#include "throng/core/text.hpp"
#include "throng/core/timers.hpp"
#include "throng/scene/scene.hpp"
#include "throng/scene/update_list.hpp"

namespace throng {

/// The scenes of one process, and the scene types and components that its rules have defined.
/// Whatever is unloaded or removed stays in memory until the tick ends, so all of it may be
/// changed from inside an update.
class Scenes : private Objects::Listener {
 public:
  Scenes(Objects& objects, Timers& timers, const Guard& guard);
  Scenes(const Scenes&) = delete;
  ~Scenes() override;

  Objects& objects() const { return objects_; }
  const Guard& guard() const { return guard_; }

  /// Names a scene type. `args` are kept for its constructor; use std::ref for a reference.
  template <std::derived_from<Scene> T, class... Args>
  void define_scene(std::string name, Args... args) {
    define(scene_types_, std::move(name), [=] {
      std::unique_ptr<Scene> scene = std::make_unique<T>(args...);
      scene->updates_ = !std::same_as<decltype(&T::update), decltype(&Scene::update)>;
      return scene;
    });
  }

  /// Names a component, so that a class file can attach it.
  template <std::derived_from<Component> T, class... Args>
  void define_component(std::string name, Args... args) {
    define(component_types_, std::move(name), [=] { return Component::make<T>(args...); });
  }

  /// Reports what the data asks for and the rules have not defined.
  void check_definitions(const Registry& registry, Problems& problems) const;

  /// Whether `kind` is the id of a Scene element or the name of a scene type.
  bool can_load(std::string_view kind) const;
  void check_can_load(std::string_view kind) const;

  /// The Scene element of that id, or null.
  const Element* scene_element(std::string_view kind) const;
  SceneShape shape_of(std::string_view kind) const { return SceneShape::of(scene_element(kind)); }

  /// A new private copy of that kind of scene, such as a dungeon for one party.
  Scene& load_instance(std::string_view kind);

  /// Destroys the scene's objects. Pinned ones, such as players, are only taken out.
  void unload(Scene& scene);

  /// By Scene::name. Null if it is not loaded here.
  Scene* find(std::string_view name) const;
  std::vector<Scene*> all() const;

  /// Takes an object and its children out of their scene, clearing their components.
  void take_out(Object& object);

  // The rest is how a server, or a test, drives scenes.

  /// For definitions that a reload made, and that nothing used because the reload was dropped.
  void undefine_scene(const std::string& name) { scene_types_.erase(name); }
  void undefine_component(const std::string& name) { component_types_.erase(name); }

  /// Loads the shared scene of that kind, unless it is loaded, with the state that was claimed
  /// for it. Rules call Game::load_scene instead, which makes the claim.
  Scene& host(std::string_view kind, Handle state);

  /// The index of each object that has changed a Scene::revision in this tick.
  const std::vector<uint32_t>& disturbed() const { return disturbed_; }

  /// Told when a pinned object enters or leaves a scene.
  std::function<void(const Object&)> on_pinned_moved;

  /// Updates every scene, then every component that is awake.
  void update(Seconds elapsed);
  void end_tick();

 private:
  friend class Node;
  friend class Scene;

  template <class T>
  using Factories = std::map<std::string, std::function<std::unique_ptr<T>()>, std::less<>>;

  template <class T, class Factory>
  static void define(Factories<T>& factories, std::string name, Factory factory) {
    if (!is_identifier(name) || name.size() > longest_name) {
      throw Error("{} is not a name of letters, digits and underscores", in_quotes(name));
    }
    if (factories.contains(name)) throw Error("{} is defined twice", name);
    factories.emplace(std::move(name), std::move(factory));
  }

  void on_reparented(Object& object) override;
  void on_destroyed(Object& object) override;

  Scene& start(std::string_view kind, std::string name, Handle state);
  std::shared_ptr<const NavMesh> mesh_for(const Element& scene);
  std::unique_ptr<Component> make_component(std::string_view name) const;
  void put(Object& object, Scene& scene, std::string name = {});
  void drop_node(Object& object);
  void retire(Scene& scene);

  Objects& objects_;
  Timers& timers_;
  const Guard& guard_;
  Factories<Scene> scene_types_;
  Factories<Component> component_types_;
  std::map<std::string, std::unique_ptr<Scene>, std::less<>> loaded_;
  std::map<std::string, std::shared_ptr<const NavMesh>> meshes_;  ///< By kind.
  std::vector<std::unique_ptr<Node>> nodes_;                      ///< By Object::index.
  UpdateList updates_;
  Subscription position_observer_;
  uint64_t tick_ = 1;
  std::vector<uint32_t> disturbed_;
  std::vector<std::unique_ptr<Scene>> removed_scenes_;
  std::vector<std::unique_ptr<Node>> removed_nodes_;
  std::vector<std::unique_ptr<Component>> removed_components_;
};

}  // namespace throng
