#include <csignal>

#include <fmt/format.h>

#include "throng/data/files.hpp"

#include "cluster/player.hpp"
#include "cluster/stored_cluster.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE_METHOD(StoredCluster,
                 "a game that is paused in mid-transaction is revoked all the same") {
  Player ann(cluster, "Ann");
  const ObjectId id = ann.id();
  ann.command("every me 10 each me add me Gold 1 ; add me Births 1");
  const std::string sleeper = cluster.game_of("Town");
  REQUIRE(freeze_in_batch(sleeper, 1'000'000));
  const int64_t shown = std::stoll(ann.get("Gold"));

  cluster.wait([&] { return ann.resumes == 1; });
  CHECK(std::stoll(ann.get("Gold")) >= shown);
  CHECK(std::stoll(ann.get("Births")) == std::stoll(ann.get("Gold")) + 1);
  ann.command("set me Gold 123456");

  cluster.signal(sleeper, SIGCONT);
  cluster.wait([&] { return cluster.has_logged(sleeper + " ended with status 1"); });
  CHECK(number("SELECT value FROM fields WHERE name = 'Gold' AND object = '" + to_string(id) +
               "'") == 123456);
}

TEST_CASE_METHOD(StoredCluster, "play outlasts a killed gate, and a drained game") {
  Player ann(cluster, "Ann");
  ann.command("instance me Cave");
  ann.command("set me Zoom 1.5");
  cluster.signal(fmt::format("gate-{}", ann.client.gate().port - cluster.port_base - 2), SIGKILL);
  cluster.wait([&] { return ann.resumes == 1; });
  CHECK_THAT(ann.client.arrival().scene, says("Cave#"));
  CHECK(ann.get("Zoom") == "1.5");

  ann.travel("Town");
  const std::string drained = cluster.game_of("Town");
  cluster.signal(drained, SIGTERM);
  cluster.wait([&] { return cluster.has_logged(drained + " ended with status 0"); });
  ann.arrive("Town");
  CHECK(ann.command("get me Departures") == "1");
  CHECK(ann.interruptions == 1);
}

TEST_CASE_METHOD(StoredCluster, "Redis may evict, fill up or hang, and no Save value is affected") {
  Player ann(cluster, "Ann");
  ann.command("each me set me Gold 3 ; set me Mood glad ; row me Cooldowns 0 Until 9");
  const auto cached = [&](const std::string& field) {
    return redis.command({"HGET", redis.command({"KEYS", "*" + to_string(ann.id()) + "*"}), field});
  };
  cluster.wait([&] { return cached("Mood") == "glad"; });

  INFO("an entry that is evicted is written whole again");
  redis.command({"FLUSHALL"});
  ann.command("set me Mood wary");
  cluster.wait([&] { return cached("Cooldowns/0") == R"({"Until":9})"; });

  redis.command({"CONFIG", "SET", "maxmemory", "1"});
  ann.command("each me set me Gold 4 ; set me Mood cramped");
  cluster.wait([&] { return redis.command({"INFO", "errorstats"}).contains("OOM"); });
  redis.command({"CONFIG", "SET", "maxmemory", "0"});

  INFO("a release waits for the cache only so long");
  REQUIRE(kill(redis.pid(), SIGSTOP) == 0);
  ann.travel("Field");
  CHECK(ann.get("Gold") == "4");
  CHECK(ann.get("Mood") == "calm");
  CHECK(ann.interruptions == 0);
}

TEST_CASE_METHOD(StoredCluster, "a backup restores, and what was cached since then is not read") {
  const auto client = [&](const std::string& program, std::vector<std::string> more) {
    more.insert(more.begin(), {program, "--no-defaults", "-h127.0.0.1",
                               fmt::format("-P{}", mysql.port()), "-uroot"});
    const Ran ran = run(more);
    INFO(ran.output);
    REQUIRE(ran.status == 0);
  };
  const std::string backup = cluster.folder / "backup.sql";
  Player ann(cluster, "Ann");
  ann.command("set me Gold 1");
  client("mariadb-dump", {"--single-transaction", "--result-file", backup, "realm1"});
  ann.join("Ann");
  ann.command("each me set me Gold 2 ; set me Mood newer");
  ann.client.disconnect();
  REQUIRE(cluster.stop() == 0);

  client("mariadb", {"realm1", "-e", "source " + backup});
  CHECK(run_throng({"restored", "--mysql", database}).status == 0);
  cluster.start();
  ann.join("Ann");
  CHECK(ann.get("Gold") + ann.get("Mood") == "1calm");
  CHECK_FALSE(cluster.has_logged("revoking"));
}

TEST_CASE_METHOD(StoredCluster, "the queries in the manual find what they say") {
  Player ann(cluster, "Ann");
  ann.command("each me set me Gold 12 ; child me Dog ; mail me " + to_string(ann.id()) +
              " refuse me");

  const std::string page = read_text_file(source_folder() / "docs/storage.md").or_throw();
  std::string found;
  for (size_t at = page.find("```sql"); at != std::string::npos; at = page.find("```sql", at + 1)) {
    const std::string query = page.substr(at + 6, page.find(';', at) - at - 6);
    for (const SqlRow& row : connect_to(database)->run(query).rows) {
      found += fmt::format("{}\n", fmt::join(row.cells, " "));
    }
  }
  CHECK_THAT(found,
             says("Ann 12") && says("Gold -1 12") && says("Tricks -1 1") && says("probe.Command"));
}

TEST_CASE("trading goes on while world and MariaDB restart") {
  StoredCluster realm(Cluster::Game::Sample);
  Swarm swarm(realm.cluster.loop, realm.bots(30));
  Traders traders(realm.cluster.loop, swarm, {.roams = false});
  const auto trade_some = [&] {
    const uint64_t goal = traders.counts().trades + 100;
    realm.cluster.wait([&] { return swarm.settled() && traders.counts().trades >= goal; });
  };

  trade_some();
  realm.cluster.restart("world-1");
  trade_some();
  realm.mysql.kill();
  realm.cluster.loop.run_for(6s);
  realm.mysql.start();
  trade_some();
  CHECK(swarm.counts().disconnects == 0);
  CHECK_FALSE(realm.cluster.has_logged("revoking"));
}

TEST_CASE("SIGTERM to everything saves a thousand changed players") {
  StoredCluster realm(Cluster::Game::Sample);
  // Spread out, as a crowd of this size is slow under a sanitizer.
  REQUIRE(realm.cluster.stop() == 0);
  realm.cluster.folder.edit("config/elements/Scene.xml", R"(Width="90" EntryWidth="4")",
                            R"(Width="2000" EntryWidth="2000")");
  realm.cluster.start();
  Swarm swarm(realm.cluster.loop, realm.bots(1000));
  swarm.set_walking(false);
  realm.cluster.wait([&] { return swarm.counts().playing == 1000; });

  // Nothing can commit yet, so all thousand changes are unsaved when the signal comes.
  const auto blocker = connect_to(realm.database);
  blocker->run("LOCK TABLES fields WRITE");
  size_t applied = 0;
  for (Swarm::Bot& bot : swarm.bots()) {
    bot.client.upload(*bot.client.player(), "Motto", "last words");
    bot.client.move(bot.client.player()->get(builtin::position) + Vector3{0, 1, 0});
    bot.client.player()->observe(builtin::position, [&](Object&, Vector3, Vector3) { ++applied; });
  }
  realm.cluster.wait([&] { return applied == 1000; });
  realm.cluster.begin_stop();
  realm.cluster.wait([&] { return swarm.counts().playing == 0; });
  blocker->run("UNLOCK TABLES");

  CHECK(realm.cluster.wait_for_exit() == 0);
  CHECK(realm.number("SELECT COUNT(*) FROM fields WHERE value = 'last words'") == 1000);
  CHECK(realm.number("SELECT COUNT(*) FROM objects WHERE owner <> 0") == 0);
}

TEST_CASE("a stop that cannot save ends with status 1") {
  MysqlServer mysql;
  Cluster cluster;
  cluster.options.insert(cluster.options.end(), {"--mysql", mysql.new_database()});
  cluster.environment["THRONG_GAME_STOP_SECONDS"] = "1";
  cluster.start();
  const Player ann(cluster, "Ann");
  mysql.kill();
  CHECK(cluster.stop() == 1);
  CHECK(cluster.has_logged("stopping with changes unsaved"));
}

}  // namespace
}  // namespace throng::test
