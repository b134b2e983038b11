#include <csignal>

#include "throng/runtime/crypto.hpp"

#include "cluster/stored_cluster.hpp"
#include "demo.pb.h"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Chaos : StoredCluster {
  explicit Chaos(size_t count)
      : StoredCluster(Cluster::Game::Sample), swarm(cluster.loop, bots(count)) {
    cluster.wait([&] { return swarm.counts().entered == count; });
  }

  void trade(uint64_t count) {
    const uint64_t goal = traders.counts().trades + count;
    cluster.wait([&] { return traders.counts().trades >= goal; });
  }

  /// Freezes a game in a batch if it can, since a blind kill seldom lands on one.
  void kill_one(const std::string& victim) {
    const bool is_game = victim.starts_with("game");
    const std::string game = is_game ? victim : cluster.game_of("Town");
    const bool frozen =
        (is_game || victim == "MariaDB") && random() % 4 != 0 && freeze_in_batch(game, 3000);
    kills_in_batch += frozen ? 1 : 0;
    ++kills[victim.substr(0, victim.find('-'))];
    if (victim != "MariaDB") return cluster.restart(victim);

    mysql.kill();
    if (frozen) cluster.signal(game, SIGCONT);
    mysql.start();
  }

  void run(int kill_count) {
    const std::array victims{"game-1",  "gate-1", "game-2", "MariaDB",
                             "world-1", "game-1", "game-2", "gate-2"};
    for (int kill = 0; kill < kill_count; ++kill) {
      trade(swarm.bots().size() / 2);
      cluster.loop.run_for(1ms * static_cast<int>(random() % 500));
      kill_one(victims[kill < 5 ? kill : random() % victims.size()]);
    }

    // Each bot checks what it was shown whenever it comes back, and so once more here.
    traders.set_trading(false);
    const auto all_playing = [&] {
      return std::ranges::all_of(
          swarm.bots(), [](const auto& bot) { return bot.playing && bot.client.player(); });
    };
    cluster.wait(all_playing);
    for (Swarm::Bot& bot : swarm.bots()) swarm.log_out(bot);
    cluster.wait(all_playing);
    REQUIRE(cluster.stop() == 0);
  }

  int64_t bread_in_mail() const {
    int64_t bread = 0;
    for (const SqlRow& row : connect_to(database)->run("SELECT body FROM mail").rows) {
      demo::Gift gift;
      REQUIRE(gift.ParseFromString(crypto::from_base64(row.text(0)).value()));
      bread += gift.goods().count();
    }
    return bread;
  }

  void check_books() {
    const auto count = static_cast<int64_t>(swarm.bots().size());
    const int64_t sides = number("SELECT SUM(value) FROM fields WHERE name = 'Trades'");
    CHECK(number("SELECT SUM(value) FROM fields WHERE name = 'Gold'") == 100 * count);
    CHECK(number("SELECT SUM(JSON_EXTRACT(value, '$.Count')) FROM fields WHERE name = 'Bag'") +
              bread_in_mail() ==
          5 * count);
    CHECK(sides % 2 == 0);
    CHECK(sides / 2 >= static_cast<int64_t>(traders.counts().trades));
    CHECK(traders.counts().checks >= swarm.bots().size());
    CHECK(traders.counts().rollbacks == 0);
    fmt::print("{} trades shown, {} stored; {} gifts; {} checks; {} resumes; {} kills in a batch\n",
               traders.counts().trades, sides / 2, traders.counts().gifts, traders.counts().checks,
               swarm.counts().resumes, kills_in_batch);
    for (const auto& [victim, times] : kills) fmt::print("{} kills of {}\n", times, victim);
  }

  Swarm swarm;
  Traders traders{cluster.loop, swarm, {}};
  std::mt19937 random{Catch::rngSeed()};
  std::map<std::string, int> kills;
  int kills_in_batch = 0;
};

TEST_CASE("nothing is made or lost while bots trade and each kind of server is killed") {
  Chaos chaos(40);
  chaos.run(5);
  chaos.check_books();
}

// About four minutes: `throng-tests [soak]`.
TEST_CASE("nothing is made or lost in a hundred kills under two hundred traders", "[.][soak]") {
  Chaos chaos(200);
  chaos.run(100);
  chaos.check_books();
  CHECK(chaos.traders.counts().trades >= 10'000);
  CHECK(chaos.kills_in_batch >= 20);
}

}  // namespace
}  // namespace throng::test
