#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "demo.pb.h"
#include "support/catch.hpp"
#include "support/servers.hpp"

namespace throng::test {
namespace {

std::string text(const Object& object, const char* property) {
  return to_string(object.get(property));
}

TEST_CASE("players on different gates meet, and all that they keep outlives the cluster") {
  const RedisServer redis;
  const std::string mysql = MysqlServer::shared().new_database();
  Cluster cluster;
  cluster.options.insert(cluster.options.end(), {"--gates", "2", "--games", "2", "--redis",
                                                 redis.url(), "--mysql", mysql});
  cluster.start();

  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob", wire::NAMED);
  cluster.wait([&] {
    if (bob.client.gate() == ann.client.gate()) bob.join("Bob");
    return bob.client.gate() != ann.client.gate();
  });
  Player far(cluster, "Far");
  far.command("set me Position 400,0,400");
  far.received.clear();

  ann.client.move({1, 0, 2});
  bob.client.move({-3, 0.5, 0});
  const auto stands_at = [](Player& viewer, ObjectId id, Vector3 position) {
    return viewer.sees(id) && distance(viewer.sees(id)->get(builtin::position), position) < 0.01;
  };
  cluster.wait([&] {
    return stands_at(bob, ann.id(), {1, 0, 2}) && stands_at(ann, bob.id(), {-3, 0.5, 0});
  });

  ann.command("set me Gold 777");
  ann.command("set me Mood secretly-glad");
  ann.command("set me Suspicion server-only");
  bob.sync();
  far.sync();
  CHECK(text(ann.self(), "Gold") == "777");
  CHECK(text(ann.self(), "Mood") == "secretly-glad");
  CHECK(text(*bob.sees(ann.id()), "Gold") == "0");
  CHECK_THAT(bob.received + far.received, !says("secretly-glad"));
  CHECK_THAT(ann.received + bob.received + far.received, !says("server-only"));
  CHECK(far.client.world().size() == 1);
  CHECK_FALSE(ann.sees(far.id()));

  const std::string id = to_string(ann.id());
  REQUIRE(cluster.stop() == 0);
  const auto sql = connect_to(mysql);
  const auto saved = sql->run(
      "SELECT name, value FROM fields WHERE object = ? AND name IN ('Gold', 'Mood')", {id});
  REQUIRE(saved.rows.size() == 1);
  CHECK(saved.rows[0].cells == std::vector<std::string>{"Gold", "777"});
  CHECK(redis.command({"HGET", redis.command({"KEYS", "*{" + id + "}"}), "Mood"}) ==
        "secretly-glad");
  CHECK_FALSE(exists(cluster.folder / "data/throng.sqlite"));
  CHECK_THAT(cluster.log(), !says("hunter2") && !says("p@ss"));

  cluster.start();
  ann.join("Ann");
  CHECK(text(ann.self(), "Gold") == "777");
  CHECK(text(ann.self(), "Mood") == "secretly-glad");
  CHECK(text(ann.self(), "Position") == "1,0,2");
  CHECK(text(ann.self(), "Births") == "1");
  CHECK(ann.command("get me Suspicion") == "server-only");
}

TEST_CASE("a property added to the XML replicates and persists with the same programs") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.start();
  Player ann(cluster, "Ann");
  REQUIRE(cluster.stop() == 0);

  cluster.folder.edit(
      "config/classes/Player.xml", "<Properties>",
      R"(<Properties><Property Id="Title" Type="string" Public="1" Save="1" Upload="1"/>)");
  cluster.start();
  ann.join("Ann");
  Player bob(cluster, "Bob");
  CHECK(ann.await([&](auto done) { ann.client.upload(ann.self(), "Title", "Duchess", done); }));
  cluster.wait(
      [&] { return bob.sees(ann.id()) && text(*bob.sees(ann.id()), "Title") == "Duchess"; });

  REQUIRE(cluster.stop() == 0);
  cluster.start();
  ann.join("Ann");
  CHECK(text(ann.self(), "Title") == "Duchess");
  CHECK(text(ann.self(), "Gold") == "100");
}

TEST_CASE("the sample game's herbs fill the bag and earn a level") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.start();
  Player ann(cluster, "Ann");
  int64_t announced = 0;
  ann.client.on<demo::LevelUp>(
      [&](const demo::LevelUp& event, Object*) { announced = event.level(); });
  const auto gather = [&] {
    return ann.await<demo::Gathered>(
        [&](auto done) { ann.client.call<demo::Gathered>(demo::Gather(), done); });
  };

  CHECK(gather().value.item() == "MintLeaf");
  CHECK(outcome(gather().problem) == "REFUSED: There is nothing to pick up within reach.");

  demo::Travel travel;
  travel.set_scene("Field");
  CHECK(ann.await([&](auto done) { ann.client.call(travel, done); }));
  cluster.wait([&] { return ann.client.arrival().scene == "Field" && ann.client.player(); });
  CHECK(gather().value.item() == "SageLeaf");
  CHECK(announced == 2);
  CHECK(text(ann.self(), "Gold") == "150");
  CHECK(ann.self().record("Bag").size() == 3);
}

TEST_CASE("a move that is too fast, outside the scene or not a number is corrected") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");
  ann.command("set me Position 499,0,0");
  REQUIRE(ann.corrections.back() == Vector3{499, 0, 0});

  for (const Vector3 target :
       {Vector3{400, 0, 0}, Vector3{501, 0, 0}, Vector3{NAN, 0, 0}, Vector3{499, 1e30F, 0}}) {
    ann.corrections.clear();
    ann.client.move(target);
    ann.sync();
    CHECK(ann.corrections == std::vector{Vector3{499, 0, 0}});
  }

  INFO("many small steps cannot outrun the player's Speed");
  const Time start = Time::clock::now();
  for (int step = 1; step <= 200; ++step) ann.client.move({499 - static_cast<float>(step), 0, 0});
  ann.sync();
  const double walked = 499 - ann.self().get(builtin::position).x;
  CHECK(walked >= 5);
  CHECK(walked <= 5.25 * (1.5 + Seconds(Time::clock::now() - start).count()));
}

TEST_CASE("an upload is checked for flag, owner, type, range, length and rate") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann", GENERATE(wire::COMPACT, wire::NAMED));
  Player bob(cluster, "Bob");
  ann.sync();
  const auto upload = [&](const Object& object, const char* member, const auto& change) {
    return outcome(
        ann.await([&](auto done) { ann.client.upload(object, member, change, done); }).problem);
  };

  CHECK(upload(ann.self(), "Zoom", Value(0.1)) == "ok");
  CHECK(ann.command("get me Zoom") == "0.1");
  CHECK_THAT(upload(ann.self(), "Gold", Value(int64_t{9})),
             says("no property \"Gold\" that a client may write"));
  CHECK_THAT(upload(*ann.sees(bob.id()), "Motto", Value("mine")), says("not this player's object"));
  CHECK_THAT(upload(ann.self(), "Motto", Value(Vector2{})), says("REFUSED"));
  CHECK_THAT(upload(ann.self(), "Zoom", Value(2.5)), says("2.5 is not from 0 to 2"));
  CHECK_THAT(upload(ann.self(), "Zoom", Value(std::nan(""))), says("REFUSED"));
  CHECK_THAT(upload(ann.self(), "Motto", Value(std::string(41, 'm'))), says("MaxLength is 40"));
  CHECK_THAT(upload(ann.self(), "Motto", Value("\xff")), says("not UTF-8"));

  using Kind = RowEdit::Kind;
  CHECK(upload(ann.self(), "Hotbar", RowEdit{Kind::Put, 2, {{0, "Dog"}}}) == "ok");
  CHECK(upload(ann.self(), "Hotbar", RowEdit{Kind::Update, 2, {{1, int64_t{7}}}}) == "ok");
  CHECK_THAT(upload(ann.self(), "Hotbar", RowEdit{Kind::Update, 2, {{1, int64_t{8}}, {0, "Cat"}}}),
             says("Ref"));
  CHECK(ann.self().record("Hotbar")[2].get("Key") == Value(int64_t{7}));
  CHECK_THAT(upload(ann.self(), "Hotbar", RowEdit{Kind::Put, 4}), says("room for 4 rows"));
  CHECK_THAT(upload(ann.self(), "Hotbar", RowEdit{Kind::Update, 1, {{1, int64_t{1}}}}),
             says("no row 1"));
  CHECK_THAT(upload(ann.self(), "Cooldowns", RowEdit{Kind::Put, 0}),
             says("that a client may write"));

  RowEdit flood{Kind::Update, 2};
  flood.cells.assign(501, {1, int64_t{1}});
  CHECK_THAT(upload(ann.self(), "Hotbar", flood), says("TOO_FAST"));
}

TEST_CASE("a rule's refusal reaches the player, and its fault only the log") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");

  CHECK(ann.command("get 5-5 Gold") == "REFUSED: there is no object 5-5");
  CHECK(ann.command("set me Gold -1") == "RULE_FAILED: the server could not carry that out");
  CHECK(cluster.has_logged(
      fmt::format("probe.Command failed on Player {}: Player.Gold: -1", to_string(ann.id()))));
  CHECK_THAT(ann.command("destroy me"), says("RULE_FAILED"));
  CHECK_THAT(outcome(ann.await([&](auto done) { ann.client.call(demo::Gather(), done); }).problem),
             says("no rule handles \"demo.Gather\""));

  ann.command("kick me bedtime");
  CHECK(outcome(ann.closed) == "REFUSED: bedtime");
}

}  // namespace
}  // namespace throng::test
