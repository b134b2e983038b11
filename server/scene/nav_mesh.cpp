#include "throng/scene/nav_mesh.hpp"

#include <DetourNavMeshQuery.h>

#include "throng/scene/nav_tiles.hpp"

namespace throng {
namespace {

constexpr int most_polygons_searched = 4096;
constexpr int most_polygons_crossed = 512;

/// How far from the mesh a path may begin or end.
constexpr float path_slack = 4;

/// The mesh's edges are only roughly a radius from the walls, so a step may end that far beyond
/// one. Two edges are always more than twice that apart, so it cannot end nearer to the other side.
constexpr float step_slack = walker_radius;

constexpr float highest_hop = 1.25F;
constexpr float thickest_wall = 64;

}  // namespace

class NavMesh::Detour {
 public:
  struct Spot {
    dtPolyRef polygon = 0;  ///< 0 for none.
    Vector3 at;
  };

  explicit Detour(const Ground& ground) {
    build_tiles(ground, mesh_);
    ensure(dtStatusSucceed(query_.init(&mesh_, most_polygons_searched)), "Detour has memory");
  }

  /// Within `slack` over the ground and `depth` below. It takes nothing that is more than a step
  /// up, or whoever stood high beside a wall would be on top of it.
  Spot nearest(Vector3 point, float slack, float depth = walker_height) const {
    point.y = std::max(point.y, 0.F);
    Spot spot;
    if (!std::isfinite(length(point))) return spot;

    const Vector3 reach{slack, (depth + walker_climb) / 2, slack};
    const Vector3 centre = point + Vector3{0, walker_climb - reach.y, 0};
    query_.findNearestPoly(&centre.x, &reach.x, &filter_, &spot.polygon, &spot.at.x);
    return spot;
  }

  /// Where a walker ends up that heads straight for `goal`, sliding along any wall that it meets.
  Spot slide(Spot start, Vector3 goal) {
    Spot end;
    int count = 0;
    query_.moveAlongSurface(start.polygon, &start.at.x, &goal.x, &filter_, &end.at.x,
                            crossed_.data(), &count, most_polygons_crossed);
    end.polygon = crossed_[std::max(count, 1) - 1];
    const Vector3 flat = end.at;
    query_.closestPointOnPoly(end.polygon, &flat.x, &end.at.x, nullptr);
    return end;
  }

  bool sees(Spot start, Spot end) {
    float share = 0;
    Vector3 normal;
    int count = 0;
    query_.raycast(start.polygon, &start.at.x, &end.at.x, &filter_, &share, &normal.x,
                   crossed_.data(), &count, most_polygons_crossed);
    return share > 1 && count > 0 && crossed_[count - 1] == end.polygon;
  }

  std::vector<Vector3> corners(Spot start, Spot end) {
    int count = 0;
    query_.findPath(start.polygon, end.polygon, &start.at.x, &end.at.x, &filter_, crossed_.data(),
                    &count, most_polygons_crossed);
    std::vector<Vector3> points(count + 1);
    int found = 0;
    query_.findStraightPath(&start.at.x, &end.at.x, crossed_.data(), count, &points[0].x, nullptr,
                            nullptr, &found, count + 1);
    points.resize(found);
    return points;
  }

 private:
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::array<dtPolyRef, most_polygons_crossed> crossed_{};
};

NavMesh::NavMesh(Ground ground)
    : ground_(std::move(ground)), detour_(std::make_unique<Detour>(ground_)) {}

NavMesh::~NavMesh() = default;

std::vector<Vector3> NavMesh::path(Vector3 from, Vector3 to) const {
  const Detour::Spot start = detour_->nearest(from, path_slack);
  const Detour::Spot end = detour_->nearest(to, path_slack);
  if (start.polygon == 0 || end.polygon == 0) return {};

  std::vector<Vector3> points =
      detour_->sees(start, end) ? std::vector{start.at, end.at} : detour_->corners(start, end);
  if (points.size() > 1 && distance(points.front(), from) < 0.01F) points.erase(points.begin());
  return points;
}

bool NavMesh::is_clear(Vector3 from, Vector3 to) const {
  if (!std::isfinite(length(to))) return false;
  Detour::Spot spot = detour_->nearest(from, step_slack * 1.1F);
  if (spot.polygon == 0) return false;

  // In short strides, because over a long one Detour would find its way round a small box.
  const int strides = 1 + static_cast<int>(std::min(distance(from, to), 2 * Ground::widest));
  for (int stride = 1; stride <= strides; ++stride) {
    const Vector3 goal =
        from + (to - from) * (static_cast<float>(stride) / static_cast<float>(strides));
    spot = detour_->slide(spot, goal);
    if (length({goal.x - spot.at.x, 0, goal.z - spot.at.z}) > step_slack) return false;
  }
  return std::abs(to.y - spot.at.y) <= highest_hop;
}

Vector3 NavMesh::foothold(Vector3 point) const {
  if (is_clear(point, point)) return point;
  const Detour::Spot spot = detour_->nearest(point, thickest_wall, std::max(point.y, 1.F));
  return spot.polygon == 0 ? point : spot.at;
}

}  // namespace throng
