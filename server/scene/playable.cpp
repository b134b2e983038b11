#include "throng/scene/playable.hpp"

#include "throng/scene/ground.hpp"

namespace throng {
namespace {

void check_type(const Class& type, std::string_view property, Type expected,
                std::vector<std::string>& reasons) {
  const Field* field = type.properties().find(property);
  if (!field || field->type == expected) return;
  reasons.push_back(fmt::format("{}: {}.{} must be a {}, because Throng itself uses it",
                                field->place, type.name(), property, to_string(expected)));
}

void check_players(const Registry& registry, std::vector<std::string>& reasons) {
  const Class* player = registry.find_class(registry.game().player_class);
  if (!player || !player->properties().find(builtin::position.name)) {
    reasons.push_back(fmt::format("players need a class called {} with a vector3 Position",
                                  registry.game().player_class));
    return;
  }
  check_type(*player, builtin::position.name, Type::Vector3, reasons);
  check_type(*player, builtin::rotation.name, Type::Vector3, reasons);
  check_type(*player, builtin::speed.name, Type::Float, reasons);
  check_type(*player, builtin::name.name, Type::String, reasons);
}

void check_scene(const Registry& registry, const Element& scene,
                 std::vector<std::string>& reasons) {
  check_type(scene.type(), "Entry", Type::Vector3, reasons);
  check_type(scene.type(), "SceneType", Type::String, reasons);
  try {
    Ground::of(registry, scene);
  } catch (const Error& error) {
    reasons.push_back(fmt::format("{}: {}", scene.place(), error.what()));
  }

  for (const SpawnSpec& spawn : registry.spawns_of(scene.id())) {
    if (registry.element(spawn.prototype).has(builtin::position)) continue;
    reasons.push_back(fmt::format("{}: {} cannot be spawned, because it has no vector3 Position",
                                  spawn.place, spawn.prototype));
  }
}

}  // namespace

std::vector<std::string> why_unplayable(const Registry& registry) {
  std::vector<std::string> reasons;
  check_players(registry, reasons);
  for (const auto& type : registry.classes()) {
    check_type(*type, builtin::solid.name, Type::Vector3, reasons);
  }

  const auto scenes = registry.elements_of(scene_class);
  if (scenes.empty())
    reasons.emplace_back("players need an element of the class Scene to start in");
  for (const Element* scene : scenes) check_scene(registry, *scene, reasons);
  return reasons;
}

}  // namespace throng
