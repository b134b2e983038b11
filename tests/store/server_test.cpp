// What only a database server can do wrong: hold locks for a stalled client, deadlock, and lose
// a connection around COMMIT.

#include <future>

#include "throng/store/mail.hpp"

#include "store/any_store.hpp"
#include "support/relay.hpp"

namespace throng::test {
namespace {

struct Server : AnyStore {
  Server() : AnyStore(true) { ownership::claim(sql(), 1, hero); }

  const Sql::Options first_game{.name = ownership::batch_connection_name(1)};
};

TEST_CASE_METHOD(Server, "revoking a game that stalled in mid-batch ends its connection") {
  const auto stalled = stores.sql_with(first_game);
  stalled->run("BEGIN");
  stalled->run("UPDATE games SET last_batch = 1 WHERE id = 1");
  stalled->run("INSERT INTO fields VALUES (?, 'Gold', -1, '10')", {to_string(hero)});

  ownership::revoke(sql(), 1);
  CHECK_THROWS_AS(stalled->run("COMMIT"), SqlError);
  CHECK(ownership::commit(*stalled, 1, 1, gold("10")) == Commit::Revoked);
  CHECK(stored(2).empty());
}

TEST_CASE_METHOD(Server, "a batch whose link breaks around COMMIT is applied exactly once") {
  Relay cutter(MysqlServer::shared().port());
  std::string url = settings.mysql_url;
  url.replace(url.rfind(':') + 1, 5, std::to_string(cutter.port()));
  const auto game = connect_to(url);
  game->configure(first_game);
  const SaveBatch batch{.sent = {{hero, "Gift", "x"}}};

  const bool commits = GENERATE(false, true);
  cutter.arm(commits ? Relay::Cut::AfterCommit : Relay::Cut::BeforeCommit);
  CHECK_THROWS_AS(ownership::commit(*game, 1, 1, batch), SqlError);
  CHECK(mail::read(sql(), hero, 0).size() == (commits ? 1 : 0));

  CHECK(ownership::commit(*game, 1, 1, batch) == Commit::Done);
  CHECK(mail::read(sql(), hero, 0).size() == 1);
}

TEST_CASE_METHOD(Server, "a transaction that loses a deadlock is tried again") {
  std::atomic<int> locks_taken = 0;
  const auto cross = [&](int64_t first, int64_t second) {
    const auto own = stores.sql();
    own->transaction([&] {
      own->run("UPDATE heartbeats SET beats = beats + 1 WHERE game = ?", {first});
      ++locks_taken;
      while (locks_taken < 2) std::this_thread::yield();
      own->run("UPDATE heartbeats SET beats = beats + 1 WHERE game = ?", {second});
    });
  };
  auto other = std::async(std::launch::async, cross, 2, 1);
  cross(1, 2);
  other.get();

  CHECK(locks_taken == 3);
  CHECK(sql().run("SELECT SUM(beats) FROM heartbeats").rows.at(0).number(0) == 4);
}

}  // namespace
}  // namespace throng::test
