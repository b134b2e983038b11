#include "throng/scene/ground.hpp"

#include "throng/scene/scene.hpp"

namespace throng {

Ground Ground::of(const Registry& registry, const Element& scene) {
  Ground ground{.width = SceneShape::of(&scene).width};
  for (const SpawnSpec& spawn : registry.spawns_of(scene.id())) {
    const Element& prototype = registry.element(spawn.prototype);
    const Vector3 size = prototype.has(builtin::solid) ? prototype.get(builtin::solid) : Vector3{};
    if (size == Vector3{}) continue;
    if (std::ranges::min(components(size)) <= 0) {
      throw Error("scene {}: each part of {}'s Solid must be above zero", scene.id(),
                  prototype.id());
    }

    const Vector3 corner = spawn.position - Vector3{size.x / 2, 0, size.z / 2};
    ground.boxes.push_back({corner, corner + size});
  }

  if (!ground.boxes.empty() && ground.width > widest) {
    throw Error("scene {} has Solid objects, so it needs a Width of at most {}", scene.id(),
                widest);
  }
  return ground;
}

}  // namespace throng
