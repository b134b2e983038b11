#include "throng/game/test_game.hpp"
#include "throng/scene/nav_mesh.hpp"

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

/// How far a point is from a box, over the ground.
float gap(Vector3 point, const Ground::Box& box) {
  return length({point.x - std::clamp(point.x, box.low.x, box.high.x), 0,
                 point.z - std::clamp(point.z, box.low.z, box.high.z)});
}

float least_gap(Vector3 from, Vector3 to, const Ground& ground) {
  float least = INFINITY;
  const int steps = 1 + static_cast<int>(distance(from, to) / 0.05F);
  for (int step = 0; step <= steps; ++step) {
    const Vector3 point =
        from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
    for (const Ground::Box& box : ground.boxes) least = std::min(least, gap(point, box));
  }
  return least;
}

struct Maze {
  Maze() {
    std::uniform_real_distribution<float> side(0.1F, 9);
    for (int i = 0; i < 25; ++i) {
      const Vector3 corner = anywhere();
      ground.boxes.push_back({corner, corner + Vector3{side(random), 3, side(random) / 3}});
    }
  }

  Vector3 anywhere() { return {across(random), 0, across(random)}; }
  Vector3 in_the_open() {
    for (;;) {
      const Vector3 point = anywhere();
      if (least_gap(point, point, ground) > 1.2F) return point;
    }
  }

  std::mt19937 random{static_cast<unsigned>(GENERATE(1, 2, 3))};
  std::uniform_real_distribution<float> across{-38, 38};
  Ground ground{.width = 80};
};

TEST_CASE_METHOD(Maze, "a path reaches its goal and touches no box") {
  const NavMesh mesh(ground);
  for (int trip = 0; trip < 25; ++trip) {
    Vector3 at = in_the_open();
    const Vector3 goal = in_the_open();
    for (const Vector3 corner : mesh.path(at, goal)) {
      CHECK(least_gap(at, corner, ground) > 0.1F);
      at = corner;
    }
    CHECK(distance(at, goal) < 0.01F);
  }
}

TEST_CASE_METHOD(Maze, "no run of steps gets into a box, and any step with room is allowed") {
  const NavMesh mesh(ground);
  Vector3 at = in_the_open();
  Vector3 heading;
  int refused = 0;
  for (int step = 0; step < 4000; ++step) {
    // It presses on against each wall that it meets.
    if (step % 40 == 0) heading = anywhere() - at;
    const Vector3 next = at + heading * (std::abs(across(random)) / 38 / length(heading));
    if (std::max(std::abs(next.x), std::abs(next.z)) > 39) continue;

    if (mesh.is_clear(at, next)) {
      at = next;
      const auto is_deep_in = [&](const Ground::Box& box) {
        const Vector3 skin{0.3F, 0, 0.3F};
        return at.x > (box.low + skin).x && at.x < (box.high - skin).x &&
               at.z > (box.low + skin).z && at.z < (box.high - skin).z;
      };
      REQUIRE(std::ranges::none_of(ground.boxes, is_deep_in));
    } else {
      ++refused;
      REQUIRE(least_gap(at, next, ground) < 1.1F);
    }
  }
  CHECK(refused > 50);
}

TEST_CASE("a thin wall cannot be crept through, leapt, or flown over") {
  const NavMesh mesh({.width = 40, .boxes = {{{0, 0, -20}, {0.1F, 3, 20}}}});
  Vector3 at{-3, 0, 0};
  for (int step = 0; step < 500; ++step) {
    const Vector3 next = at + Vector3{0.01F, 0, 0};
    if (mesh.is_clear(at, next)) at = next;
  }
  CHECK(at.x < 0.1F);
  CHECK(!mesh.is_clear(at, {2, 0, 0}));
  CHECK(!mesh.is_clear({-3, 0, 0}, {-3, 4, 0}));
  CHECK(mesh.path({-3, 0, 0}, {3, 0, 0}).back().x < 0);
}

TEST_CASE("nobody climbs a wall, or passes one by starting inside it or in the air") {
  const NavMesh mesh({.width = 40, .boxes = {{{0, 0, -20}, {3, 2, 20}}}});
  for (const float height : {0.F, 1.2F, 1.7F, 8.F}) {
    CHECK(!mesh.is_clear({-0.1F, height, 0}, {0.6F, 2, 0}));
  }
  CHECK(!mesh.is_clear({1.2F, 0, 0}, {5, 0, 0}));
  CHECK(distance(mesh.foothold({1.2F, 0, 0}), {-0.5F, 0, 0}) < 0.3F);
  CHECK(distance(mesh.foothold({-9, 8, 0}), {-9, 0, 0}) < 0.01F);
  CHECK(mesh.foothold({-9, -1, 0}) == Vector3{-9, -1, 0});
}

TEST_CASE("an object walks round a house at its Speed, until something else moves it") {
  TestGame played(source_folder() / "config");
  Object& ann = played.add_player("Ann");
  ann.set("Position", Vector3{-11, 0, 8});
  ann.node().walk_to({-11, 0, 22});
  played.pass(3s);
  CHECK(ann.node().walking());
  played.pass(1500ms);
  CHECK(distance(ann.get(builtin::position), {-11, 0, 22}) < 0.01F);
  CHECK(!ann.node().walking());

  ann.node().walk_to({});
  played.pass(100ms);
  ann.set("Position", Vector3{5, 0, 0});
  played.pass(1s);
  CHECK(ann.get(builtin::position) == Vector3{5, 0, 0});
}

TEST_CASE("ground that no mesh can be built from is reported") {
  const Scratch folder;
  folder.copy("config", "game");
  folder.edit("game/elements/Scene.xml", "\"90\"", "\"9000\"");
  folder.edit("game/elements/Obstacle.xml", "2,4,2", "2,0,2");
  CHECK_THAT(run_throng({"check", folder / "game"}).output,
             says("Town has Solid objects, so it needs a Width of at most 4096") &&
                 says("Pillar's Solid must be above zero"));
}

}  // namespace
}  // namespace throng::test
