#include <set>

#include "throng/rules/game.hpp"

#include "sim/sandbox.hpp"

namespace throng::test {
namespace {

TEST_CASE("whenever world or a link fails during a reload, the games end up alike") {
  std::set<std::string> endings;
  for (uint64_t seed = 1; seed <= 60; ++seed) {
    const Scratch folder;
    folder.copy("tests/cluster/data", "config");
    Sandbox sandbox(seed, folder / "config");
    sim::Realm& realm = sandbox.realm;
    const auto tricks = [&](const std::string& game) {
      return to_string(realm.process(game).game->registry().element("Dog").get("Tricks"));
    };

    folder.edit("config/Pets.xml", R"(Tricks="1")", R"(Tricks="2")");
    sim::Realm::Process& world = realm.process("world-1");
    world.machine->on_http(
        {"POST", "/api/command", "Bearer " + world.settings.gm_key, R"({"line": "reload"})"},
        [](const HttpResponse& /*response*/) {});

    // Half of the faults come at the worst moment: when only one game has applied it.
    const Duration delay = seed % 2 == 0 ? 1s : realm.timeline.between({}, 20ms);
    realm.timeline.run_until([&] { return tricks("game-1") != tricks("game-2"); }, delay);
    world.machine->cut_links();
    if (seed % 4 < 2) realm.kill(world);

    sandbox.pass(15s);
    INFO("seed " << seed);
    REQUIRE(tricks("game-1") == tricks("game-2"));
    endings.insert(tricks("game-1"));
  }
  CHECK(endings == std::set<std::string>{"1", "2"});
}

}  // namespace
}  // namespace throng::test
