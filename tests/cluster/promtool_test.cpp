#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("promtool accepts each process's metrics") {
  if (run({"sh", "-c", "command -v promtool"}).status != 0) {
    fmt::print("SKIPPED: promtool is not on the PATH\n");
    return;
  }
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");
  ann.command("refuse me");

  for (const char* process : {"login-1", "gate-1", "game-1", "world-1"}) {
    const std::string metrics = cluster.fetch(process, "/metrics");
    REQUIRE_THAT(metrics, says("throng_tick_seconds_bucket"));
    cluster.folder.write("metrics", metrics);
    const Ran checked =
        run({"sh", "-c", "promtool check metrics < \"$0\"", cluster.folder / "metrics"});
    INFO(checked.output);
    CHECK(checked.status == 0);
  }
}

}  // namespace
}  // namespace throng::test
