#include "throng/data/value_json.hpp"

#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("bots enter and see each other walk") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.start();
  const bool by_password = GENERATE(false, true);
  const Ran ran =
      run_throng({"bots", by_password ? "--login" : "--data",
                  by_password ? to_string(cluster.login()) : (cluster.folder / "data").string(),
                  "--count", "8", "--seconds", "2", "--json"});
  REQUIRE(ran.status == 0);
  const Json counts = parse_json(ran.output).or_throw();
  CHECK(counts["entered"] == 8);
  CHECK(counts["updates"] > 8 * 7);
  CHECK(counts["disconnects"] == 0);
}

TEST_CASE("bots that cannot enter fail, and say why") {
  const Ran ran = run_throng({"bots", "--login", fmt::format("127.0.0.1:{}", free_ports()),
                              "--count", "2", "--seconds", "1"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, says("2 bots could not enter") && says("Connection refused"));
}

TEST_CASE("the Python client logs in, uploads, and sees another player's change") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.start();
  Player ann(cluster, "Ann");

  // Debian's own Python, which is the one that has python3-protobuf.
  const ChildProcess python({{"/usr/bin/python3", source_folder() / "clients/python/play.py",
                              to_string(cluster.login()), "Monty", "--motto", "And now this"},
                             {{"PLAYER_PASSWORD", "spam and eggs"}},
                             cluster.folder / "python"});
  const auto monty_has_motto = [](const Object* object) {
    return object->is_a("Player") && object->get("Motto") == Value("And now this");
  };
  cluster.wait([&] { return std::ranges::any_of(ann.client.world().objects(), monty_has_motto); });

  ann.client.upload(ann.self(), "Motto", "Goodbye");
  cluster.wait([&] { return cluster.folder.read("python").contains("'Ann': Motto = 'Goodbye'"); });
}

}  // namespace
}  // namespace throng::test
