#include "throng/runtime/folders.hpp"

#include "cluster/stranger.hpp"
#include "support/catch.hpp"
#include "support/servers.hpp"

namespace throng::test {
namespace {

struct Door {
  Door() { cluster.start(); }

  wire::ClientMessage hello() { return Stranger::hello(cluster); }

  Cluster cluster;
  Address gate = cluster.gate();
};

TEST_CASE_METHOD(Door, "an account is opened by its password and by nothing else") {
  Player player(cluster);
  Client& client = player.client;
  const auto create = [&](const char* name, const char* password) {
    return outcome(
        player.await([&](auto done) { client.create_account(name, password, done); }).problem);
  };
  const auto log_in = [&](const char* name, const char* password) {
    return outcome(player.await([&](auto done) { client.log_in(name, password, done); }).problem);
  };

  CHECK_THAT(create("ann", "short"), says("a password is 8 to 1024 bytes"));
  REQUIRE(create("ann", "first password") == "ok");
  REQUIRE(player.play("Annabel") == "ok");
  const ObjectId annabel = player.id();

  CHECK(create("ANN", "second password") == "NAME_TAKEN: that name is taken");
  CHECK_THAT(log_in("ann", "second password"), says("DENIED"));
  CHECK(log_in("nobody", "first password") == log_in("ann", "wrong password"));
  CHECK_THAT(
      outcome(player.await([&](auto done) { client.log_in_with_token("a.b.c", done); }).problem),
      says("DENIED"));

  INFO("a token for the same name is another account");
  REQUIRE(player.log_in("ann") == "ok");
  CHECK_THAT(outcome(player.await([&](auto done) { client.enter(annabel, done); }).problem),
             says("this account has no such character"));
  CHECK(player.play("annabel") == "NAME_TAKEN: that name is taken");

  REQUIRE(log_in("Ann", "first password") == "ok");
  REQUIRE(player.play("Annabel") == "ok");
  CHECK(player.id() == annabel);
}

TEST_CASE_METHOD(Door, "a ticket opens one connection") {
  wire::ClientMessage message = hello();
  Stranger first(cluster, gate);
  CHECK(first.ask(message).request() == 1);
  CHECK_THAT(Stranger(cluster, gate).provoke(framed(message)),
             says("DENIED: the ticket has been used"));

  message.mutable_hello()->mutable_ticket()->back() ^= 1;
  CHECK_THAT(Stranger(cluster, gate).provoke(framed(message)), says("DENIED"));
}

TEST_CASE_METHOD(Door, "a bad frame closes that one connection, with a reason") {
  Player bystander(cluster, "Bystander");
  const std::string garbage = "\x03\xff\xff\xff";
  const std::string oversized = "\xff\xff\xff\x7f";

  for (const Address& address : {cluster.login(), gate}) {
    CHECK_THAT(Stranger(cluster, address).provoke(garbage), says("BAD_MESSAGE"));
    CHECK_THAT(Stranger(cluster, address).provoke(oversized), says("BAD_MESSAGE: a frame is over"));
  }

  wire::ClientMessage move;
  move.mutable_move()->set_x(1);
  for (const std::string& bytes : {garbage, oversized, framed(move)}) {
    Stranger admitted(cluster, gate);
    admitted.ask(hello());
    CHECK_THAT(admitted.provoke(bytes), says("BAD_MESSAGE"));
  }

  Player flooder(cluster, "Flooder");
  for (int i = 0; i < 5000; ++i) flooder.client.move({});
  cluster.wait([&] { return flooder.closed.has_value(); });
  CHECK(outcome(flooder.closed) == "TOO_FAST: over 100 messages a second");

  const Address world{"127.0.0.1", static_cast<uint16_t>(cluster.port_base + 1)};
  CHECK(Stranger(cluster, world).provoke(garbage) == "no reason");
  CHECK(bystander.command("get me Name") == "Bystander");
}

TEST_CASE_METHOD(Door, "a process with another cluster secret is not let in, and says so") {
  const Scratch other;
  const ChildProcess gate_process({{program_folder() / "throng-gate", "--data", other.path()},
                                   {{"THRONG_WORLD_PORT", std::to_string(cluster.port_base + 1)},
                                    {"THRONG_GATE_PORT", std::to_string(cluster.port_base + 9)}},
                                   other / "log"});
  cluster.wait([&] { return other.read("log").contains("its cluster secret is not the same"); });
}

TEST_CASE("a cluster that cannot start says why, and fails") {
  Cluster cluster;
  Stranger unused(cluster, {"127.0.0.1", cluster.port_base});
  cluster.wait([&] { return unused.ended; });
  std::string expected;

  SECTION("bad XML") {
    cluster.folder.edit("config/Player.xml", "\"int\"", "\"integer\"");
    expected = "Player.xml:6: property Gold: Type \"integer\" is unknown";
  }
  SECTION("rules that the program lacks") {
    cluster.folder.edit("config/LogicClass.xml", "probe", "chess");
    expected = "this program has no rules called chess; it has: probe";
  }
  SECTION("a bad setting") {
    cluster.environment["THRONG_GAME_TICK_RATE"] = "fast";
    expected = "THRONG_GAME_TICK_RATE: Game TickRate: \"fast\" is not a whole number";
  }
  SECTION("a taken port") {
    const Address taken{"127.0.0.1", static_cast<uint16_t>(cluster.port_base + 3)};
    cluster.loop.network().listen(taken, {}, unused, {}).or_throw();
    expected = fmt::format("cannot listen on {}: Address already in use", to_string(taken));
  }

  cluster.launch();
  CHECK(cluster.wait_for_exit() == 1);
  CHECK_THAT(cluster.log(), says(expected));
}

TEST_CASE("a cluster waits for a store that is not there yet, and says so") {
  MysqlServer mysql;
  Cluster cluster;
  cluster.options.insert(cluster.options.end(), {"--mysql", mysql.new_database()});
  mysql.kill();
  cluster.launch();
  cluster.wait([&] { return cluster.has_logged("waiting for the database: MySQL at 127.0.0.1:"); });
  CHECK_FALSE(cluster.has_logged("ready"));

  mysql.start();
  cluster.wait([&] { return cluster.has_logged("\nready: "); });
  CHECK_THAT(run_throng({"up", "--data", cluster.folder / "data"}).output,
             says("another `throng up` is using"));
}

}  // namespace
}  // namespace throng::test
