#include "throng/scene/nav_tiles.hpp"

#include <bit>
#include <map>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

namespace throng {
namespace {

constexpr float cell = 0.25F;  ///< In metres, along each axis. The next few are in cells.
constexpr int tile_cells = 128;
constexpr int radius_cells = walker_radius / cell;
constexpr int height_cells = walker_height / cell;
constexpr int climb_cells = walker_climb / cell;
constexpr int border_cells = radius_cells + 3;
constexpr int field_cells = tile_cells + (2 * border_cells);

constexpr float tile_side = tile_cells * cell;
constexpr float floor_depth = 1;

/// A box as one tile sees it: its lowest and highest cell along x, y and z.
using Block = std::array<int, 6>;
using Blocks = std::vector<Block>;

/// The lowest corner of the tiles, and how many there are along a side.
struct Tiling {
  explicit Tiling(float width)
      : count(static_cast<int>(std::ceil(width / tile_side))),
        origin{-width / 2, -floor_depth, -width / 2} {}

  Vector3 corner(int x, int z) const {
    return origin + Vector3{static_cast<float>(x), 0, static_cast<float>(z)} * tile_side;
  }

  /// Adds the box to each tile whose field it reaches.
  void cut(const Ground::Box& box, std::vector<Blocks>& tiles) const {
    const auto cells = [](float metres) { return std::clamp(metres / cell, -1e6F, 1e6F); };
    const auto first = [&](float metres) { return static_cast<int>(std::floor(cells(metres))); };
    const auto end = [&](float metres) { return static_cast<int>(std::ceil(cells(metres))); };
    const Vector3 low = box.low - origin;
    const Vector3 high = box.high - origin;
    const auto first_tile = [&](float at) {
      return std::max(0, (first(at) - border_cells) / tile_cells);
    };
    const auto end_tile = [&](float at) {
      return std::min(count, ((end(at) + border_cells) / tile_cells) + 1);
    };
    const auto within = [](int at, int tile) {
      return std::clamp(at - (tile * tile_cells) + border_cells, 0, field_cells);
    };

    for (int z = first_tile(low.z); z < end_tile(high.z); ++z) {
      for (int x = first_tile(low.x); x < end_tile(high.x); ++x) {
        tiles[(z * count) + x].push_back({within(first(low.x), x), within(end(high.x), x),
                                          std::clamp(first(low.y), 0, RC_SPAN_MAX_HEIGHT - 1),
                                          std::clamp(end(high.y), 1, RC_SPAN_MAX_HEIGHT),
                                          within(first(low.z), z), within(end(high.z), z)});
      }
    }
  }

  int count;
  Vector3 origin;
};

void find_polygons(const Blocks& blocks, rcPolyMesh& polygons) {
  const auto check = [](bool done) {
    if (!done) throw Error("Recast could not build a navigation mesh");
  };
  rcContext context(false);
  const std::array<float, 3> low{};
  const std::array<float, 3> high{field_cells * cell, RC_SPAN_MAX_HEIGHT * cell,
                                  field_cells * cell};
  rcHeightfield solid;
  check(rcCreateHeightfield(&context, solid, field_cells, field_cells, low.data(), high.data(),
                            cell, cell));

  // As spans rather than triangles, which would leave a box hollow.
  for (const auto& [west, east, bottom, top, south, north] : blocks) {
    for (int z = south; z < north; ++z) {
      for (int x = west; x < east; ++x) {
        check(rcAddSpan(&context, solid, x, z, bottom, top, RC_WALKABLE_AREA, climb_cells));
      }
    }
  }
  rcFilterWalkableLowHeightSpans(&context, height_cells, solid);

  rcCompactHeightfield open;
  rcContourSet contours;
  check(rcBuildCompactHeightfield(&context, height_cells, climb_cells, solid, open));
  check(rcErodeWalkableArea(&context, radius_cells, open));
  check(rcBuildRegionsMonotone(&context, open, border_cells, 0, 0));
  check(rcBuildContours(&context, open, 1, 0, contours));
  if (contours.nconts > 0)
    check(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons));
  std::fill_n(polygons.flags, polygons.npolys, 1);
}

void add_tile(dtNavMesh& mesh, const rcPolyMesh& polygons, const Tiling& tiling, int x, int z) {
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyFlags = polygons.flags;
  tile.polyAreas = polygons.areas;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.tileX = x;
  tile.tileY = z;
  const Vector3 sky{0, RC_SPAN_MAX_HEIGHT * cell, 0};
  std::ranges::copy(components(tiling.corner(x, z)), std::begin(tile.bmin));
  std::ranges::copy(components(tiling.corner(x + 1, z + 1) + sky), std::begin(tile.bmax));
  tile.walkableHeight = walker_height;
  tile.walkableRadius = walker_radius;
  tile.walkableClimb = walker_climb;
  tile.cs = cell;
  tile.ch = cell;

  unsigned char* bytes = nullptr;
  int size = 0;
  if (polygons.npolys > mesh.getParams()->maxPolys || !dtCreateNavMeshData(&tile, &bytes, &size)) {
    throw Error("there are too many Solid objects near {}", to_string(Value(tiling.corner(x, z))));
  }
  ensure(dtStatusSucceed(mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr)),
         "a mesh has room for its tiles");
}

}  // namespace

void build_tiles(const Ground& ground, dtNavMesh& mesh) {
  const Tiling tiling(ground.width);
  std::vector<Blocks> tiles(static_cast<size_t>(tiling.count) * tiling.count);
  const float edge = (ground.width / 2) + walker_radius;
  tiling.cut({{-edge, -floor_depth, -edge}, {edge, 0, edge}}, tiles);
  for (const Ground::Box& box : ground.boxes) tiling.cut(box, tiles);

  // Detour has 22 bits in which to number a tile and a polygon in it.
  dtNavMeshParams layout{.tileWidth = tile_side, .tileHeight = tile_side};
  std::ranges::copy(components(tiling.origin), std::begin(layout.orig));
  layout.maxTiles = static_cast<int>(std::bit_ceil(tiles.size()));
  layout.maxPolys = std::min((1 << 22) / layout.maxTiles, 1 << 15);
  ensure(dtStatusSucceed(mesh.init(&layout)), "Detour takes a scene of the widest size");

  // Most tiles are bare ground, and one is much like another.
  std::map<Blocks, rcPolyMesh> known;
  for (int z = 0; z < tiling.count; ++z) {
    for (int x = 0; x < tiling.count; ++x) {
      const auto [tile, is_new] = known.try_emplace(tiles[(z * tiling.count) + x]);
      if (is_new) find_polygons(tile->first, tile->second);
      if (tile->second.npolys > 0) add_tile(mesh, tile->second, tiling, x, z);
    }
  }
}

}  // namespace throng
