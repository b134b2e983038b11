#include "throng/scene/scenes.hpp"

#include "throng/scene/nav_mesh.hpp"

namespace throng {
namespace {

/// The scene type that an element asks for, or nothing.
std::string declared_type(const Element* element) {
  static const Property<std::string> scene_type({}, "SceneType");
  return element && element->has(scene_type) ? element->get(scene_type) : "";
}

std::vector<Object*> tree_of(Object& root) {
  std::vector<Object*> tree;
  root.each_in_tree([&](Object& object) { tree.push_back(&object); });
  return tree;
}

}  // namespace

Scenes::Scenes(Objects& objects, Timers& timers, const Guard& guard)
    : objects_(objects), timers_(timers), guard_(guard) {
  // Now, so that no tick has to wait for one.
  for (const Element* scene : objects.registry().elements_of(scene_class)) mesh_for(*scene);

  objects.set_listener(this);
  // Read afresh: after a transaction, an earlier observer may have moved the object again.
  position_observer_ = objects.observe(builtin::position, [this](Object& object, Vector3, Vector3) {
    Node* node = object.find_node();
    if (node) node->scene_->on_moved(*node, object.get(builtin::position), tick_);
  });
}

Scenes::~Scenes() {
  position_observer_.cancel();
  objects_.set_listener(nullptr);
}

void Scenes::check_definitions(const Registry& registry, Problems& problems) const {
  for (const auto& type : registry.classes()) {
    for (const std::string& component : type->spec().components) {
      if (component_types_.contains(component)) continue;
      problems.error(type->spec().place, "class {}: no rule defines the component {}", type->name(),
                     component);
    }
  }
  for (const Element* element : registry.elements_of(scene_class)) {
    const std::string type = declared_type(element);
    if (type.empty() || scene_types_.contains(type)) continue;
    problems.error(element->place(), "scene {}: no rule defines the SceneType {}", element->id(),
                   type);
  }
}

const Element* Scenes::scene_element(std::string_view kind) const {
  const Element* element = objects_.registry().find_element(kind);
  return element && element->is_a(scene_class) ? element : nullptr;
}

bool Scenes::can_load(std::string_view kind) const {
  return scene_element(kind) != nullptr || scene_types_.contains(kind);
}

void Scenes::check_can_load(std::string_view kind) const {
  if (!can_load(kind)) throw Error("there is no scene {}", in_quotes(kind));
}

Scene& Scenes::host(std::string_view kind, Handle state) {
  Scene* scene = find(kind);
  return scene ? *scene : start(kind, std::string(kind), state);
}

Scene& Scenes::load_instance(std::string_view kind) {
  return start(kind, fmt::format("{}#{}", kind, to_string(objects_.next_id())), {});
}

Scene& Scenes::start(std::string_view kind, std::string name, Handle state) {
  check_can_load(kind);
  const Element* element = scene_element(kind);
  const std::string declared = declared_type(element);
  const auto type = scene_types_.find(declared.empty() ? kind : declared);

  auto owned = type == scene_types_.end() ? std::make_unique<Scene>() : type->second();
  Scene& scene = *owned;
  scene.scenes_ = this;
  scene.name_ = name;
  scene.kind_ = kind;
  scene.element_ = element;
  scene.state_ = state;
  scene.shape_ = SceneShape::of(element);
  scene.mesh_ = element ? mesh_for(*element) : nullptr;
  scene.grid_ = Grid(scene.shape_.view_radius + scene.shape_.view_margin);
  scene.loaded_ = true;
  loaded_.emplace(std::move(name), std::move(owned));
  objects_.journal().on_undo([this, &scene] { retire(scene); });

  for (const SpawnSpec& spawn : objects_.registry().spawns_of(scene.kind_)) {
    guard_.run(spawn.place, nullptr,
               [&] { scene.spawn(spawn.prototype, spawn.position, spawn.name); });
  }
  objects_.journal().on_success([this, &scene] {
    if (scene.loaded_) guard_.run(scene.name_, nullptr, [&] { scene.init(); });
  });
  return scene;
}

/// It is built again only if a reload has changed the ground.
std::shared_ptr<const NavMesh> Scenes::mesh_for(const Element& scene) {
  Ground ground = Ground::of(objects_.registry(), scene);
  if (ground.boxes.empty()) return nullptr;

  auto& mesh = meshes_[scene.id()];
  if (!mesh || mesh->ground() != ground) mesh = std::make_shared<NavMesh>(std::move(ground));
  return mesh;
}

void Scenes::retire(Scene& scene) {
  scene.loaded_ = false;
  removed_scenes_.push_back(std::move(loaded_.extract(scene.name_).mapped()));
}

void Scenes::unload(Scene& scene) {
  Journal& journal = objects_.journal();
  if (journal.active()) return journal.on_success([this, &scene] { unload(scene); });
  if (!scene.loaded_) return;

  retire(scene);
  guard_.run(scene.name_, nullptr, [&] { scene.clear(); });
  while (!scene.objects_.empty()) {
    Object& root = scene.objects_.back()->root();
    if (root.alive() && !root.pinned()) {
      root.destroy();
    } else {
      take_out(root);
    }
  }

  // Last, because components may use it as they clear.
  if (scene.state_ && !scene.state_->pinned()) scene.state_->destroy();
}

Scene* Scenes::find(std::string_view name) const {
  const auto found = loaded_.find(name);
  return found == loaded_.end() ? nullptr : found->second.get();
}

std::vector<Scene*> Scenes::all() const {
  std::vector<Scene*> scenes;
  scenes.reserve(loaded_.size());
  for (const auto& [name, scene] : loaded_) scenes.push_back(scene.get());
  return scenes;
}

std::unique_ptr<Component> Scenes::make_component(std::string_view name) const {
  const auto found = component_types_.find(name);
  if (found == component_types_.end()) throw Error("there is no component {}", in_quotes(name));
  return found->second();
}

void Scenes::put(Object& object, Scene& scene, std::string name) {
  nodes_.resize(objects_.index_limit());

  // No rule runs until the whole tree is in place.
  std::vector<Object*> newcomers;
  object.each_in_tree([&](Object& member) {
    auto& node = nodes_[member.index()];
    if (node) {
      node->remember();
    } else {
      objects_.journal().on_undo([this, &member] { drop_node(member); });
      node.reset(new Node(member));
      member.set_node(node.get());
      newcomers.push_back(&member);
    }
    if (node->leaving_) return;
    node->set_present(false);
    node->scene_ = &scene;
    node->set_present(true);
  });
  if (!name.empty()) object.node().set_name(std::move(name));

  for (Object* newcomer : newcomers) {
    for (const std::string& component : newcomer->type().spec().components) {
      Node* node = newcomer->find_node();
      if (node) guard_.run(component, newcomer, [&] { node->add(component); });
    }
  }
}

void Scenes::take_out(Object& object) {
  const auto tree = tree_of(object);
  for (Object* member : tree | std::views::reverse) drop_node(*member);
}

void Scenes::drop_node(Object& object) {
  Node* node = object.find_node();
  if (!node || node->leaving_) return;

  // Its components are cleared only on success, and only if it has not come back by then.
  if (objects_.journal().active()) {
    node->remember();
    node->set_present(false);
    return objects_.journal().on_success([this, node] {
      if (!node->present_ && !node->leaving_) drop_node(node->object_);
    });
  }

  node->leaving_ = true;
  node->set_present(false);
  while (!node->components_.empty()) node->remove(*node->components_.back());
  object.set_node(nullptr);
  removed_nodes_.push_back(std::move(nodes_[object.index()]));
}

void Scenes::on_reparented(Object& object) {
  const Object* parent = object.parent();
  const Node* home = parent ? parent->find_node() : object.find_node();
  if (home && home->present_) {
    put(object, *home->scene_);
  } else {
    take_out(object);
  }
}

void Scenes::on_destroyed(Object& object) {
  drop_node(object);
  objects_.journal().on_success([this, &object] { timers_.cancel_all_of(object); });
}

void Scenes::update(Seconds elapsed) {
  for (Scene* scene : all()) {
    if (!scene->updates_ || !scene->loaded_) continue;
    guard_.run(scene->name_, nullptr, [&] { scene->update(elapsed); });
  }
  updates_.update(elapsed, guard_);
}

void Scenes::end_tick() {
  ++tick_;
  disturbed_.clear();
  removed_components_.clear();
  removed_nodes_.clear();
  removed_scenes_.clear();
}

}  // namespace throng
