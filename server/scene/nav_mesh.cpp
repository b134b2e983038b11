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

  Spot nearest(Vector3 point, float slack) const {
    const Vector3 reach{slack, walker_height, slack};
    Spot spot;
    if (std::isfinite(length(point))) {
      query_.findNearestPoly(&point.x, &reach.x, &filter_, &spot.polygon, &spot.at.x);
    }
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
  // Whoever was put inside a wall, or in the air, may come out.
  const Detour::Spot start = detour_->nearest(from, step_slack * 1.1F);
  if (start.polygon == 0) return true;

  const Vector3 short_by = to - detour_->slide(start, to).at;
  return length({short_by.x, 0, short_by.z}) <= step_slack &&
         std::abs(short_by.y) < walker_height * 0.9F;
}

}  // namespace throng
