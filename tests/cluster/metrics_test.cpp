#include <csignal>

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"

#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("each process counts what it does, and says whether it is live and ready") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob");
  ann.sync();
  const double updates = cluster.metric("game-1", "updates_total");
  ann.command("set me Motto seen");

  CHECK(cluster.metric("game-1", "updates_total") == updates + 1);
  CHECK(cluster.metric("game-1", "players") == 2);
  CHECK(cluster.metric("game-1", "commit_seconds_count") > 0);
  CHECK(cluster.metric("gate-1", "sent_bytes_total") > 0);
  CHECK(cluster.metric("login-1", "logins_total") == 2);
  CHECK(cluster.metric("world-1", "realm_players") == 2);
  for (const char* process : {"login-1", "gate-1", "game-1", "world-1"}) {
    CHECK(cluster.metric(process, "tick_seconds_count") > 0);
    CHECK(cluster.fetch(process, "/live") + cluster.fetch(process, "/ready") == "live\nready\n");
  }

  ann.command("instance me Cave");
  cluster.signal("game-1", SIGTERM);
  cluster.wait([&] { return !ann.heard.empty(); });
  CHECK(cluster.fetch("game-1", "/live") + cluster.fetch("game-1", "/ready") ==
        "live\nnot ready\n");
}

TEST_CASE("logs can be JSON, and name a handler that overruns the tick") {
  Cluster cluster;
  cluster.environment["THRONG_LOG_FORMAT"] = "JSON";
  cluster.start();
  Player ann(cluster, "Ann");
  ann.command("dawdle me 80");
  ann.command("get me \"\x1b[2J");

  std::string texts;
  const std::string log = cluster.log();
  for (const std::string_view line : split(log, "\n")) {
    const bool is_for_people =
        line.starts_with("ready") || line.starts_with("Play:") || line.starts_with("Console:");
    if (line.empty() || is_for_people) continue;
    const Json entry = parse_json(line).or_throw();
    texts += fmt::format("{} {} {}\n", entry["process"].get<std::string>(),
                         entry["level"].get<std::string>(), entry["text"].get<std::string>());
  }
  CHECK_THAT(texts, says("game-1 warning probe.Command overran the tick on Player"));
  CHECK_THAT(texts, says("game-1 error probe.Command failed") && !says("\x1b"));
}

}  // namespace
}  // namespace throng::test
