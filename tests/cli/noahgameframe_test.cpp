#include "throng/data/value_json.hpp"

#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("NoahGameFrame's data is read unchanged, and can be played") {
  const std::string root = process_environment()["NOAHGAMEFRAME_DATA"];
  if (root.empty()) {
    WARN("SKIPPED: NOAHGAMEFRAME_DATA does not name a folder that holds NFDataCfg");
    return;
  }
  const std::string data = root + "/NFDataCfg";

  const Ran checked = run_throng({"check", data, "--json"});
  REQUIRE(checked.status == 0);
  const Json classes = parse_json(checked.output).or_throw()["classes"];
  std::map<std::string, int> totals;
  for (const Json& counts : classes) {
    for (const auto& [what, count] : counts.items()) totals[what] += count.get<int>();
  }
  CHECK(classes.size() == 14);
  CHECK(totals ==
        std::map<std::string, int>{{"properties", 428}, {"records", 9}, {"elements", 880}});
  CHECK(classes["Player"] == Json{{"properties", 77}, {"records", 6}, {"elements", 0}});

  Cluster cluster(Cluster::Game::Sample);
  const std::string exported = run_throng({"export", data}).output;
  cluster.folder.write("copy/game.json", exported);
  CHECK((run_throng({"export", cluster.folder / "copy"}).output == exported));
  CHECK(parse_json(exported).or_throw()["elements"]["NPC001"]["EXP"] == 100);

  cluster.options = {"--config", data};
  cluster.start();
  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob", wire::NAMED);
  ann.client.move({1, 0, 1});
  cluster.wait(
      [&] { return bob.sees(ann.id()) && bob.sees(ann.id())->get(builtin::position).x == 1; });
}

}  // namespace
}  // namespace throng::test
