#pragma once

#include <string>
#include <vector>

#include "throng/core/properties.hpp"
#include "throng/scene/label_index.hpp"
#include "throng/scene/node.hpp"

namespace throng {

class NavMesh;
class Scenes;

/// What Throng reads from a Scene element. Each is a property of the same name, if declared.
struct SceneShape {
  static SceneShape of(const Element* element);

  bool contains(Vector3 position) const {
    return std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) <=
           width / 2;
  }

  /// Throws an Error that names the scene, unless it contains that position.
  void check_contains(Vector3 position, std::string_view scene) const;

  float width = 100'000;   ///< Players stay in a cube of this side around the origin.
  float view_radius = 50;  ///< Objects enter a view inside this distance over the ground...
  float view_margin = 5;   ///< ...and leave it this much farther out.
  Vector3 entry;           ///< Where players arrive...
  float entry_width = 0;   ///< ...scattered over a square of this side.
};

/// A place that holds objects, and the unit that world assigns to a game. Derive from it to give a
/// scene behaviour. The lists that it returns are copies, so anything may change while one is read.
class Scene {
 public:
  Scene() = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  virtual ~Scene() = default;

  /// Once, after the objects in its spawn file are in place.
  virtual void init() {}
  virtual void update(Seconds /*elapsed*/) {}

  /// Once, while its objects are still there.
  virtual void clear() {}

  /// Unique in the realm: "Town" for a shared scene, "Cave#7-12" for an instance.
  const std::string& name() const { return name_; }

  /// The name that it was loaded by: "Town", "Cave".
  const std::string& kind() const { return kind_; }
  bool is_instance() const { return name_ != kind_; }
  bool loaded() const { return loaded_; }

  /// Its Scene element, or null if it has only a type.
  const Element* element() const { return element_; }
  const SceneShape& shape() const { return shape_; }
  Scenes& scenes() const { return *scenes_; }

  /// The scene's own object: a copy of its element, outside any view. For a shared scene it is
  /// persistent, so its Save members and its children outlast the game that runs it.
  Object& state();

  /// Copies a prototype into the scene.
  Object& spawn(std::string_view prototype, Vector3 position, std::string name = {});

  /// Brings in an object that has no parent, with its children, from another scene or from none.
  void add(Object& object);

  /// The objects in the scene, children included.
  std::vector<Object*> objects() const { return objects_; }
  size_t size() const { return objects_.size(); }
  bool has(const Object& object) const;

  /// An object of that name, or null.
  Object* find(std::string_view name) const;
  std::vector<Object*> tagged(std::string_view tag) const { return tags_.find(tag); }

  /// The active objects without a parent within `radius` over the ground.
  std::vector<Object*> near(Vector3 centre, float radius) const;

  /// The corners of a way round the Solid objects, after `from`. It ends as near to `to` as a
  /// walker can get, and is empty if either is deep inside one.
  std::vector<Vector3> path(Vector3 from, Vector3 to) const;

  /// Whether a walker could take that step, or strike that blow, with no Solid object in the way.
  bool is_clear(Vector3 from, Vector3 to) const;

  /// That point if a walker can stand there, and otherwise the nearest ground.
  Vector3 foothold(Vector3 point) const;

  /// Destroys every match, and returns how many there were.
  size_t remove_named(std::string_view name) { return destroy_all(names_.find(name)); }
  size_t remove_tagged(std::string_view tag) { return destroy_all(tags_.find(tag)); }

  // The rest serves the server.

  /// The players, and any other persistent objects that rules have added.
  std::vector<Object*> pinned() const;

  const Grid& grid() const { return grid_; }

  /// A running total that bounds how far any one object has walked. While it grows by less than
  /// half a view's distance from its nearest edge, that view cannot have changed.
  double drift() const { return drift_; }

  /// Rises whenever views may change for another reason, such as a spawn or a jump: that is, a
  /// move of more than the view margin in one tick.
  uint64_t revision() const { return revision_; }

 private:
  friend class Node;
  friend class Scenes;

  static size_t destroy_all(const std::vector<Object*>& objects);
  void disturb(const Object& cause);
  void on_moved(Node& node, Vector3 position, uint64_t tick);

  Scenes* scenes_ = nullptr;
  std::string name_;
  std::string kind_;
  const Element* element_ = nullptr;
  Handle state_;
  SceneShape shape_;
  std::shared_ptr<const NavMesh> mesh_;  ///< Null if nothing here is Solid.
  bool loaded_ = false;
  bool updates_ = false;  ///< Whether its type overrides `update`.
  Grid grid_{1};
  std::vector<Object*> objects_;
  std::map<uint32_t, Object*> pinned_;  ///< By Object::index.
  LabelIndex names_;
  LabelIndex tags_;
  double drift_ = 0;
  uint64_t revision_ = 0;
  uint64_t drift_tick_ = 0;
  float farthest_in_tick_ = 0;
};

}  // namespace throng
