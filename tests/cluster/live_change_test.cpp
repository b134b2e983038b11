#include <csignal>

#include "throng/data/value_json.hpp"

#include "cluster/player.hpp"
#include "cluster/stored_cluster.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// Ann is in Town on one game, and Bob in Field on the other.
struct LiveRealm : StoredCluster {
  LiveRealm() { bob.travel("Field"); }

  std::string gm(const std::string& line) {
    const Ran ran = cluster.gm(line, {"--json"});
    return ran.status == 0 ? parse_json(ran.output).or_throw().dump() : ran.output;
  }

  void edit(const std::string& file, std::string_view before, std::string_view after) const {
    cluster.folder.edit("config/" + file, before, after);
  }

  Ran migrate(const std::string& option) const {
    return run_throng({"migrate", option, "--config", cluster.folder / "config", "--data",
                       cluster.folder / "data", "--mysql", database});
  }

  /// Stops a game as a rolling upgrade does, and waits until its successor is there.
  void roll(const std::string& game) {
    const int old = cluster.pid(game);
    cluster.signal(game, SIGTERM);
    cluster.wait([&] { return cluster.pid(game) != old; });
  }

  /// The Tricks of a new Dog, on each game.
  std::string new_dogs() {
    std::string tricks;
    for (const char* scene : {"Town", "Field"}) {
      const Json dog = parse_json(gm(fmt::format("spawn {} Dog", scene))).or_throw();
      tricks += parse_json(gm(fmt::format("get {} Tricks", dog.at("id").get<std::string>())))
                    .or_throw()["value"]
                    .dump();
    }
    return tricks;
  }

  Player ann{cluster, "Ann"};
  Player bob{cluster, "Bob"};
};

TEST_CASE_METHOD(LiveRealm,
                 "old saves load whole after safe changes, and a lossy one stops start-up") {
  gm("set Ann Gold 77");
  gm(R"(set Ann Hotbar [{"Pet": "Dog", "Key": 5, "@row": 3}])");
  ann.client.disconnect();
  bob.client.disconnect();
  cluster.wait([&] { return gm("players") == "[]"; });
  gm("grant Ann Gold 3");
  REQUIRE(cluster.stop() == 0);

  edit("Player.xml", R"(Id="Suspicion")", R"(Id="Karma" Private="1" Default="new")");
  edit("Player.xml", R"(Id="Gold")", R"(Id="Coins" RenamedFrom="Gold")");
  edit("Player.xml", R"(<Col Tag="Key")",
       R"(<Col Tag="Wear" Type="int" Default="9"/><Col Tag="Key")");
  edit("Player.xml", R"("Hotbar" Row="4")", R"("Hotbar" Row="3")");

  const Ran refusal = migrate("--dry-run");
  CHECK(refusal.status == 1);
  CHECK_THAT(refusal.output, says("Player.Coins: renamed from Gold") && says("it is row 3"));
  cluster.launch();
  CHECK(cluster.wait_for_exit() == 1);
  CHECK_THAT(cluster.log(),
             says(R"(Player.Hotbar: 1 stored value does not fit, such as one of "Ann")"));
  CHECK(number("SELECT COUNT(*) FROM fields WHERE name = 'Coins'") == 0);

  edit("Player.xml", R"("Hotbar" Row="3")", R"("Hotbar" Row="4")");
  CHECK(migrate("--dry-run").status == 0);
  cluster.start();
  const Player again(cluster, "Ann");
  cluster.wait([&] { return again.get("Coins") == "80"; });
  CHECK(again.get("Karma") == "new");
  CHECK(gm("get Ann Hotbar") == R"({"value":[{"@row":3,"Key":5,"Pet":"Dog","Wear":9}]})");
}

TEST_CASE_METHOD(LiveRealm, "games with old and new classes pass a player back and forth") {
  edit("Player.xml", "<Properties>",
       R"(<Properties><Property Id="Karma" Type="int" Private="1" Save="1"/>)");
  edit("Player.xml", R"(<Col Tag="Step")", R"(<Col Tag="Hint" Type="string"/><Col Tag="Step")");
  const std::string renewed = cluster.game_of("Field");
  roll(renewed);
  cluster.wait([&] { return exists(RunFolder(cluster.folder / "data").ready_file(renewed)); });
  cluster.wait([&] { return !gm("servers").contains(R"("open":false)"); });

  ann.travel("Cave");
  REQUIRE(cluster.game_of("Cave") == renewed);
  gm("set Ann Karma 4");
  gm(R"(set Ann Quests [{"Step": 1, "Hint": "north"}])");

  ann.travel("Town");
  CHECK(ann.self().type().properties().find("Karma") == nullptr);
  gm("set Ann Gold 5");

  ann.travel("Cave");
  CHECK(ann.get("Karma") == "4");
  CHECK(ann.get("Gold") == "5");
  CHECK(gm("get Ann Quests") == R"({"value":[{"@row":0,"Hint":"north","Step":1}]})");
  CHECK(ann.interruptions + bob.interruptions == 0);
}

TEST_CASE_METHOD(LiveRealm,
                 "a game with a rename waits for the old ones, and then takes their players") {
  gm("set Ann Motto Onward");
  edit("Player.xml", R"(Id="Motto")", R"(Id="Creed" RenamedFrom="Motto")");
  roll("game-1");
  cluster.wait(
      [&] { return cluster.has_logged("to stop, before renaming Player.Motto to Creed"); });
  CHECK(gm("get Ann Motto") == R"({"value":"Onward"})");

  roll("game-2");
  cluster.wait([&] { return gm("get Ann Creed") == R"({"value":"Onward"})"; });
  cluster.wait([&] { return ann.sees(ann.id()) && ann.self().type().properties().find("Creed"); });
  CHECK(ann.interruptions + bob.interruptions == 0);
}

TEST_CASE_METHOD(LiveRealm, "a reload reaches every game, or none") {
  edit("Pets.xml", R"(Tricks="1"/>)", R"(Tricks="2"/><Object Id="Cat"/>)");
  CHECK(gm("reload") == R"({"added":1,"changed":1,"games":2,"removed":0})");
  CHECK(new_dogs() == "22");

  // Only Bob's game has a reason to refuse.
  gm(R"(set Bob Hotbar [{"Pet": "Cat"}])");
  edit("Pets.xml", R"(Tricks="2"/><Object Id="Cat"/>)", R"(Tricks="3"/>)");
  CHECK_THAT(gm("reload"), says("nothing was reloaded: the element Cat is gone, but Player"));
  CHECK(new_dogs() == "22");

  gm("set Bob Hotbar []");
  CHECK(gm("reload") == R"({"added":0,"changed":1,"games":2,"removed":1})");
  CHECK(new_dogs() == "33");
  CHECK_THAT(gm(R"(set Ann Hotbar [{"Pet": "Cat"}])"), says("does not exist"));

  edit("Pet.xml", R"(Private="1")", R"(Public="1")");
  CHECK_THAT(gm("reload"), says("the class Pet has changed"));
}

TEST_CASE_METHOD(LiveRealm,
                 "scripts are replaced on every game or on none, and a loop in one stops no tick") {
  const auto reload = [&](const std::string& body) {
    cluster.folder.write(
        "config/scripts/pay.lua",
        "game.command('pay PLAYER', 'Pays', 'admin', function(call) " + body + " end)");
    return gm("reload");
  };
  CHECK(reload("call.object:add('Gold', 2)") == R"({"added":1,"changed":0,"games":2,"removed":0})");
  CHECK_THAT(reload("call.object:add('Gold', 300"),
             says("nothing was reloaded: scripts/pay.lua:1:"));
  gm("pay Ann");
  gm("pay Bob");

  reload("call.object.Gold = 99 while true do end");
  CHECK_THAT(gm("pay Ann"), says("scripts/pay.lua:1: stopped after"));
  ann.sync();
  bob.sync();
  CHECK(ann.get("Gold") + bob.get("Gold") == "22");
}

TEST_CASE("a reload that removes an item which a shop lists is rejected everywhere") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.options = {"--games", "2"};
  cluster.folder.write(
      "config/shop.xml",
      R"(<XML><Properties><Property Id="Sells" Type="string" Ref="1"/></Properties></XML>)");
  cluster.folder.write("config/shops.xml", R"(<XML><Object Id="Baker" Sells="Bread"/></XML>)");
  cluster.folder.edit("config/LogicClass.xml", "</XML>",
                      R"(<Class Id="Shop" Path="shop.xml" InstancePath="shops.xml"/></XML>)");
  cluster.start();

  cluster.folder.edit("config/elements/Item.xml", R"(Id="Bread")", R"(Id="Bred")");
  const Ran rejected = cluster.gm("reload");
  CHECK(rejected.status == 1);
  CHECK_THAT(rejected.output,
             says("shops.xml:1: element Baker: Sells") && says("did you mean Bred?"));

  cluster.folder.edit("config/elements/Item.xml", R"(Id="Bred")", R"(Id="Bread")");
  CHECK(!cluster.has_logged("reloaded the game data"));
  CHECK(parse_json(cluster.gm("reload", {"--json"}).output).or_throw() ==
        Json{{"added", 0}, {"changed", 0}, {"removed", 0}, {"games", 2}});
}

TEST_CASE("with --watch, saving a workbook imports it and reloads the games") {
  Cluster cluster;
  const auto make_workbooks = [&](const char* from, const char* to) {
    REQUIRE(run_throng({"workbooks", cluster.folder / from, cluster.folder / to}).status == 0);
  };
  make_workbooks("config", "sheets");
  cluster.folder.copy("tests/cluster/data", "edited");
  cluster.folder.edit("edited/Pets.xml", R"(Tricks="1")", R"(Tricks="8")");
  make_workbooks("edited", "saved");
  cluster.options.insert(cluster.options.end(),
                         {"--watch", "--workbooks", cluster.folder / "sheets"});
  cluster.start();
  const Player ann(cluster, "Ann");

  cluster.folder.write("sheets/Pet.xlsx", "half a file");
  cluster.wait([&] { return cluster.has_logged("Pet.xlsx: it is not an .xlsx workbook"); });
  std::filesystem::rename(cluster.folder / "saved/Pet.xlsx", cluster.folder / "sheets/Pet.xlsx");
  cluster.wait([&] { return cluster.has_logged("reloaded the game data"); });

  const Json dog = parse_json(cluster.gm("spawn Town Dog", {"--json"}).output).or_throw();
  CHECK_THAT(cluster.gm("get " + dog.at("id").get<std::string>() + " Tricks", {"--json"}).output,
             says(":8}"));
}

}  // namespace
}  // namespace throng::test
