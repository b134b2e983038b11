#pragma once

#include "throng/scene/ground.hpp"

class dtNavMesh;

namespace throng {

/// How far a walker's centre stays from a wall, how tall it is, and its highest step, in metres.
inline constexpr float walker_radius = 0.5F;
inline constexpr float walker_height = 2;
inline constexpr float walker_climb = 0.5F;

/// Has Recast find where on that ground a walker fits, and fills an empty mesh with the result.
void build_tiles(const Ground& ground, dtNavMesh& mesh);

}  // namespace throng
