#include <csignal>

#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"
#include "support/servers.hpp"

namespace throng::test {
namespace {

using Lines = std::vector<std::string>;

/// Two games, with Town on one and Field on the other.
struct Realm {
  Realm() {
    cluster.options.insert(cluster.options.end(), {"--games", "2"});
    cluster.start();
    ann.join("Ann");
    bob.join("Bob");
    bob.travel("Field");
    REQUIRE(cluster.game_of("Town") != cluster.game_of("Field"));
  }

  Cluster cluster;
  Player ann{cluster};
  Player bob{cluster, wire::NAMED};
};

TEST_CASE_METHOD(Realm, "events and chat reach their audience, across games too") {
  Player near(cluster, "Near");
  Player far(cluster, "Far");
  far.command("set me Position 300,0,0");

  for (const char* audience : {"player", "view", "scene", "realm"})
    ann.command(std::string("announce me ") + audience);
  CHECK(ann.say(wire::NEARBY, "hello") == "ok");
  CHECK(ann.say(wire::WHISPER, "psst", "BOB") == "ok");
  CHECK(ann.say(wire::WHISPER, "you too", "far") == "ok");
  CHECK(ann.say(wire::WHISPER, "anyone?", "Nobody") == "REFUSED: nobody of that name is online");
  CHECK(ann.say(wire::REALM, "rude") == "REFUSED: mind your language");
  CHECK_THAT(ann.say(wire::REALM, "\x1b[2J"), says("printable"));
  CHECK(ann.say(wire::REALM, "bye") == "ok");

  for (Player* player : {&ann, &bob, &near, &far}) {
    cluster.wait([&] { return !player->heard.empty() && player->heard.back() == "Ann: bye"; });
  }
  CHECK(ann.heard == Lines{"player", "view from Ann", "scene", "realm", "Ann: hello", "Ann: bye"});
  CHECK(near.heard == Lines{"view from Ann", "scene", "realm", "Ann: hello", "Ann: bye"});
  CHECK(far.heard == Lines{"scene", "realm", "Ann: you too", "Ann: bye"});
  CHECK(bob.heard == Lines{"realm", "Ann: psst", "Ann: bye"});
}

TEST_CASE_METHOD(Realm, "a player travels to another game with its children, and stays connected") {
  const std::string pet = ann.command("child me Dog");
  ann.command("set " + pet + " Tricks 4");
  ann.command("set " + pet + " Hunger 9");
  ann.command("row me Cooldowns 3 Until 60");
  const std::string first_game = ann.command("process me");
  ann.travel("Field");

  CHECK_FALSE(ann.closed);
  CHECK(ann.command("process me") != first_game);
  CHECK(ann.self().get(builtin::position) == Vector3{7, 0, 7});
  CHECK(ann.self().record("Cooldowns")[3].get("Until") == Value(int64_t{60}));
  REQUIRE(ann.self().children().size() == 1);
  const ObjectId pet_id = ann.self().children()[0]->id();
  CHECK(to_string(pet_id) == pet);
  CHECK(ann.sees(pet_id)->get("Hunger") == Value(int64_t{9}));

  INFO("a child that changes hands is saved under its new owner");
  bob.sync();
  CHECK(bob.sees(pet_id)->parent() == bob.sees(ann.id()));
  ann.command("give " + pet + " " + to_string(bob.id()));
  REQUIRE(cluster.stop() == 0);
  cluster.start();
  ann.join("Ann");
  bob.join("Bob");
  CHECK(ann.client.arrival().scene == "Field");
  CHECK(ann.self().children().empty());
  CHECK(bob.self().children().at(0)->get("Tricks") == Value(int64_t{4}));
}

TEST_CASE_METHOD(Realm, "a player in an instance is alone, and goes home when it ends") {
  Player other(cluster, "Other");
  ann.command("set me Position 9,0,9");
  ann.command("instance me Cave");
  ann.arrive("Cave#");
  CHECK(ann.client.world().size() == 1);
  ann.client.move({4, 0, 4});

  SECTION("it is unloaded") {
    ann.command("unload me");
  }
  SECTION("the player logs out") {
    const ObjectId id = ann.id();
    ann.client.disconnect();
    cluster.wait([&] { return other.command("get " + to_string(id) + " Name") != "Ann"; });
    ann.join("Ann");
  }
  ann.arrive("Town");
  CHECK(ann.self().get(builtin::position) == Vector3{});
  CHECK(ann.sees(other.id()));
}

TEST_CASE_METHOD(Realm, "a second login takes the character over, with its changes") {
  bob.command("set me Mood restless");
  Player again(cluster, "Bob");
  CHECK(outcome(bob.closed) == "REPLACED: the character was entered from another connection");
  CHECK(again.client.arrival().scene == "Field");
  CHECK(again.self().get("Mood") == Value("restless"));
}

TEST_CASE_METHOD(Realm, "play goes on while world restarts, and it relearns the realm") {
  cluster.restart("world-1");
  CHECK(ann.command("set me Gold 5").empty());
  CHECK(ann.say(wire::WHISPER, "still here", "Bob") == "ok");
  ann.travel("Field");
  CHECK(ann.sees(bob.id()));
  CHECK_FALSE(bob.closed);
}

TEST_CASE_METHOD(Realm, "a killed game's players come back with all that they were shown") {
  ann.command("set me Gold 41");
  cluster.signal(cluster.game_of("Town"), SIGKILL);
  cluster.wait([&] { return ann.resumes == 1; });
  CHECK(ann.self().get("Gold") == Value(int64_t{41}));
  CHECK_FALSE(bob.closed);
}

TEST_CASE("a traveller whose new scene is on the same game leaves its old view behind") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann", GENERATE(wire::COMPACT, wire::NAMED));
  Player bob(cluster, "Bob");
  ann.sync();

  INFO("and a reply from its last tick follows the change that it reports");
  std::optional<Value> motto_at_reply;
  ann.client.upload(ann.self(), "Motto", "farewell", [&](const Answer<>& /*answer*/) {
    motto_at_reply = ann.client.player() ? ann.self().get("Motto") : Value();
  });
  ann.command("travel me Field");
  CHECK(motto_at_reply == Value("farewell"));
  CHECK(ann.client.arrival().scene == "Field");

  bob.say(wire::NEARBY, "she has gone");
  bob.command("set me Motto relieved");
  ann.sync();
  CHECK_THAT(ann.received, !says("she has gone") && !says("relieved"));

  ann.command("travel me Town");
  bob.say(wire::NEARBY, "back again");
  ann.sync();
  CHECK(ann.heard == Lines{"Bob: back again"});
}

TEST_CASE("without Redis players enter with Cache defaults, and it is refilled when it returns") {
  RedisServer redis;
  Cluster cluster;
  cluster.options.insert(cluster.options.end(), {"--redis", redis.url()});
  cluster.start();
  Player ann(cluster, "Ann");
  ann.command("set me Gold 3");
  ann.command("set me Mood glad");

  redis.kill();
  ann.travel("Field");
  ann.join("Ann");
  CHECK(ann.self().get("Gold") == Value(int64_t{3}));
  CHECK(ann.self().get("Mood") == Value("calm"));
  ann.command("set me Mood hopeful");
  cluster.wait([&] { return cluster.has_logged("waiting for the cache: Redis at 127.0.0.1"); });

  redis.start();
  cluster.wait([&] {
    return redis.command({"HGET", redis.command({"KEYS", "*" + to_string(ann.id()) + "*"}),
                          "Mood"}) == "hopeful";
  });
}

TEST_CASE("without MySQL play goes on, nothing unsaved is shown, and entry is refused") {
  MysqlServer mysql;
  Cluster cluster;
  cluster.options.insert(cluster.options.end(), {"--mysql", mysql.new_database()});
  cluster.start();
  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob");

  mysql.kill();
  bool answered = false;
  ann.client.upload(ann.self(), "Motto", "patience",
                    [&](const Answer<>& answer) { answered = bool(answer); });
  ann.client.move({1, 0, 1});
  cluster.wait([&] {
    return ann.self().get(builtin::position).x == 1 &&
           bob.sees(ann.id())->get(builtin::position).x == 1;
  });
  Player late(cluster);
  REQUIRE(late.log_in("Late") == "ok");
  CHECK_THAT(late.play("Late"), says("UNAVAILABLE"));
  cluster.wait(
      [&] { return cluster.has_logged("waiting for a save to commit: MySQL at 127.0.0.1"); });
  CHECK_FALSE(answered);
  CHECK(ann.self().get("Motto") == Value(""));

  mysql.start();
  cluster.wait([&] { return answered; });
  CHECK(ann.self().get("Motto") == Value("patience"));
  late.join("Late");
  CHECK_FALSE(bob.closed);
}

}  // namespace
}  // namespace throng::test
