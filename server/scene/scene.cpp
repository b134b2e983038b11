#include "throng/scene/scene.hpp"

#include "throng/scene/nav_mesh.hpp"
#include "throng/scene/scenes.hpp"

namespace throng {
namespace {

/// Leaves `length` alone if the element has no such property, or leaves it at zero.
void read_length(const Element& element, const char* name, float& length) {
  if (!element.type().properties().find(name)) return;

  const auto value = convert(element.get(name), Type::Float);
  const double metres = value ? std::get<double>(*value) : -1;
  if (metres < 0 || metres > 1e6) {
    throw Error("scene {}: {} must be a number from 0 to 1000000", element.id(), name);
  }
  if (metres > 0) length = static_cast<float>(metres);
}

}  // namespace

SceneShape SceneShape::of(const Element* element) {
  static const Property<Vector3> entry({}, "Entry");

  SceneShape shape;
  if (!element) return shape;
  read_length(*element, "Width", shape.width);
  read_length(*element, "ViewRadius", shape.view_radius);
  read_length(*element, "EntryWidth", shape.entry_width);
  shape.view_margin = shape.view_radius / 10;
  if (element->has(entry)) shape.entry = element->get(entry);

  const Vector3 corner{shape.entry_width / 2, 0, shape.entry_width / 2};
  if (!shape.contains(shape.entry + corner) || !shape.contains(shape.entry - corner)) {
    throw Error("scene {}: Entry and EntryWidth reach outside its Width", element->id());
  }
  return shape;
}

void SceneShape::check_contains(Vector3 position, std::string_view scene) const {
  if (contains(position)) return;
  throw Error("{} is outside the scene {}", to_string(Value(position)), scene);
}

Object& Scene::state() {
  if (state_) return *state_;

  Objects& objects = scenes_->objects();
  state_ = element_ ? objects.create(*element_)
                    : objects.create(objects.registry().class_named(scene_class));
  return *state_;
}

Object& Scene::spawn(std::string_view prototype, Vector3 position, std::string name) {
  Objects& objects = scenes_->objects();
  const Element& element = objects.registry().element(prototype);
  const Layout& properties = element.type().properties();
  const Field& field = properties.at(builtin::position);
  const Value admitted = properties.admit(field, position);
  if (!loaded_) throw Error("scene {} is unloaded", name_);

  Object& object = objects.create(element);
  object.restore(field, admitted);
  scenes_->put(object, *this, std::move(name));
  return object;
}

void Scene::add(Object& object) {
  if (!loaded_) throw Error("scene {} is unloaded", name_);
  if (!object.alive()) throw Error("{} is destroyed", object.describe());
  if (object.parent()) throw Error("{} moves only with its parent", object.describe());
  scenes_->put(object, *this);
}

bool Scene::has(const Object& object) const {
  const Node* node = object.find_node();
  return node && node->present_ && node->scene_ == this;
}

std::vector<Object*> Scene::pinned() const {
  const auto all = std::views::values(pinned_);
  return {all.begin(), all.end()};
}

Object* Scene::find(std::string_view name) const {
  const auto found = names_.find(name, 1);
  return found.empty() ? nullptr : found.front();
}

std::vector<Object*> Scene::near(Vector3 centre, float radius) const {
  std::vector<Object*> found;
  if (!(radius >= 0) || !std::isfinite(length(centre))) return found;

  grid_.each_cell_near(centre, radius, [&](const std::vector<Grid::Entry>& entries) {
    for (const Grid::Entry& entry : entries) {
      if (length({entry.x - centre.x, 0, entry.z - centre.z}) <= radius) {
        found.push_back(scenes_->objects().at(entry.object));
      }
    }
  });
  return found;
}

std::vector<Vector3> Scene::path(Vector3 from, Vector3 to) const {
  const float edge = shape_.width / 2;
  to = {std::clamp(to.x, -edge, edge), to.y, std::clamp(to.z, -edge, edge)};
  return mesh_ ? mesh_->path(from, to) : std::vector{to};
}

bool Scene::is_clear(Vector3 from, Vector3 to) const {
  return !mesh_ || mesh_->is_clear(from, to);
}

Vector3 Scene::foothold(Vector3 point) const {
  return mesh_ ? mesh_->foothold(point) : point;
}

size_t Scene::destroy_all(const std::vector<Object*>& objects) {
  for (Object* object : objects) object->destroy();
  return objects.size();
}

void Scene::disturb(const Object& cause) {
  scenes_->disturbed_.push_back(cause.index());
  ++revision_;
}

void Scene::on_moved(Node& node, Vector3 position, uint64_t tick) {
  if (!node.grid_slot_.in_use()) return;

  if (std::exchange(node.moved_in_tick_, tick) != tick) node.moved_ = 0;
  if (std::exchange(drift_tick_, tick) != tick) farthest_in_tick_ = 0;
  node.moved_ += grid_.place(node.grid_slot_, node.object_.index(), position);
  if (node.moved_ > shape_.view_margin) {
    disturb(node.object_);
  } else if (node.moved_ > farthest_in_tick_) {
    drift_ += node.moved_ - farthest_in_tick_;
    farthest_in_tick_ = node.moved_;
  }
}

}  // namespace throng
