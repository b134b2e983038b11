#include "throng/rules/game.hpp"

#include "sim/sandbox.hpp"

namespace throng::test {
namespace {

TEST_CASE_METHOD(Sandbox,
                 "a game dies for good, and within ten seconds its players play elsewhere") {
  ann.command("set me Gold 41");
  ann.command("set me Position 20,0,20");
  pass(1s);
  auto& victim = game_of("Town");
  victim.restarts = false;
  const Time death = now();
  realm.kill(victim, GENERATE(false, true));

  wait([&] { return ann.resumes == 1; });
  CHECK(now() - death < 8s);
  CHECK(ann.get("Gold") == "41");
  CHECK(ann.get("Position") == "20,0,20");
  CHECK(bob.resumes == 0);
}

TEST_CASE_METHOD(Sandbox,
                 "a game that is paused past its lease writes nothing, and leaves no twin") {
  ann.command("instance me Cave");
  ann.command("every me 50 add me Gold 1");
  auto& sleeper = game_of("Town");
  sleeper.machine->pause(20s);
  wait([&] { return ann.resumes == 1; });
  ann.command("set me Gold 5000");

  wait([&] { return !sleeper.exit_statuses.empty(); });
  CHECK(sleeper.exit_statuses == std::vector{1});
  CHECK(stored(ann.id(), "Gold") == "5000");
  CHECK(copies_of(ann.id()) == 1);
  CHECK(ann.client.arrival().scene == "Town");
}

TEST_CASE_METHOD(Sandbox, "gates stop carrying a game that only the database has lost") {
  auto& zombie = game_of("Town");
  realm.fabric.partition(zombie.name, sim::FallibleStores::database_name, 1h);
  realm.fabric.partition(zombie.name, "world-1", 1h);
  const Time start = now();

  wait([&] { return ann.resumes == 1 && !zombie.exit_statuses.empty(); });
  CHECK(now() - start < 15s);
  CHECK(game_of("Town").name != zombie.name);
}

TEST_CASE_METHOD(Sandbox, "a short pause, or a restart of world or the database, disturbs nobody") {
  ann.command("every me 50 add me Gold 1");
  for (const Duration outage : {1s, 8s, 40s}) {
    realm.stores.stop_database(outage);
    realm.kill(realm.process("world-1"));
    pass(outage + 3s);
    game_of("Town").machine->pause(4s);
    pass(5s);
  }
  CHECK_FALSE(has_logged("revoking"));
  CHECK(ann.interruptions + bob.interruptions == 0);
  CHECK(std::stoi(ann.get("Gold")) > 1000);
}

TEST_CASE_METHOD(Sandbox, "a scene has no twin while world thinks that it is free") {
  auto& first = game_of("Town");
  realm.fabric.partition(first.name, "world-1", 30s);
  pass(12s);
  bob.begin("travel me Town");
  pass(12s);
  CHECK(has_logged("placed the scene Town on " + game_of("Field").name));
  CHECK_FALSE(game_of("Field").game->scenes().find("Town"));

  wait([&] { return bob.client.player() && bob.sees(ann.id()); });
  CHECK(game_of("Town").name == first.name);
}

TEST_CASE("whoever dies at whichever step of a transfer, the player has one copy and gets back") {
  const std::string victim = GENERATE("client", "gate", "Town", "Field");
  for (int delay = 0; delay < 330; delay += 15) {
    INFO(victim << " dies after " << delay << " ms");
    Sandbox box(delay);
    const ObjectId id = box.ann.id();
    box.realm.fabric.longest_job = 15ms;
    box.ann.command("set me Gold 8");
    int most_copies = 0;
    box.realm.after_game_tick = [&] { most_copies = std::max(most_copies, box.copies_of(id)); };

    box.ann.begin("travel me Field");
    box.pass(1ms * delay);
    if (victim == "client") {
      Sandbox::machine_of(box.ann).kill(delay % 2 == 0);
    } else if (victim == "gate") {
      for (const char* gate : {"gate-1", "gate-2"}) box.realm.kill(box.realm.process(gate));
    } else {
      box.realm.kill(box.game_of(victim));
    }
    box.pass(9s);
    if (victim != "client") CHECK(box.ann.command("get me Gold") == "8");

    Player again(box, "Ann");
    CHECK(again.get("Gold") == "8");
    again.client.disconnect();
    box.pass(1s);
    CHECK(box.query("SELECT owner FROM objects WHERE id = '" + to_string(id) + "'") == "0");
    CHECK(most_copies == 1);
  }
}

TEST_CASE_METHOD(Sandbox, "of fifty racing logins one wins, and the rest are told why") {
  bob.command("set me Zoom 1.5");
  realm.kill(realm.process("world-1"));
  wait([&] { return realm.ready(); });

  std::deque<Player> racers;
  std::set<uint16_t> gates;
  for (int i = 0; i < 50; ++i) {
    Player& racer = racers.emplace_back(*this);
    racer.client.log_in_with_token(token_for("Bob"), [&](const Answer<>& /*answer*/) {
      gates.insert(racer.client.gate().port);
      racer.client.play("Bob", {});
    });
  }
  pass(3s);

  CHECK(gates.size() == 2);
  CHECK_THAT(outcome(bob.closed), says("REPLACED"));
  const auto winner =
      std::ranges::find_if(racers, [](const Player& racer) { return !racer.closed; });
  REQUIRE(winner != racers.end());
  for (const Player& racer : racers) {
    if (&racer != &*winner) CHECK_THAT(outcome(racer.closed), says("REPLACED"));
  }
  CHECK(winner->get("Zoom") == "1.5");
  CHECK(copies_of(winner->id()) == 1);
}

TEST_CASE_METHOD(Sandbox,
                 "a client resumes through another gate while its old socket looks alive") {
  ann.command("instance me Cave");
  ann.command("set me Zoom 1.5");
  const std::string dungeon = ann.client.arrival().scene;
  const Address first_gate = ann.client.gate();
  const std::string gate_name = first_gate.port == Settings().gate_port ? "gate-1" : "gate-2";
  pass(4min);
  realm.fabric.partition(machine_of(ann).name(), gate_name, 20s);

  wait([&] { return ann.resumes == 1; });
  CHECK(ann.client.gate() != first_gate);
  pass(1min);
  CHECK(ann.interruptions == 1);
  CHECK(ann.client.arrival().scene == dungeon);
  CHECK(ann.command("get me Zoom") == "1.5");
  CHECK(ann.command("get me Departures") == "0");
}

TEST_CASE_METHOD(Sandbox,
                 "a player whose client is gone stays for the time to resume, and no more") {
  Player other(*this, "Other");
  const ObjectId id = ann.id();
  machine_of(ann).kill();
  pass(29s);
  CHECK(other.sees(id));
  CHECK(other.command("announce " + to_string(id) + " player").empty());
  pass(3s);
  CHECK_FALSE(other.sees(id));
}

TEST_CASE_METHOD(Sandbox, "a client that missed its replacement cannot resume over the new login") {
  machine_of(ann).pause(3s);
  machine_of(ann).cut_links();
  Player again(*this, "Ann");

  wait([&] { return ann.closed.has_value(); });
  CHECK_THAT(outcome(ann.closed), says("REPLACED"));
  CHECK(again.command("get me Name") == "Ann");
}

TEST_CASE_METHOD(Sandbox, "a client refuses requests while it resumes, and gives up in the end") {
  for (auto& process : realm.processes()) process.restarts = false;
  realm.kill(game_of("Town"));
  realm.kill(realm.process("login-1"));
  wait([&] { return ann.client.resuming(); });
  CHECK(ann.command("get me Name") == "UNAVAILABLE: the client is not connected");

  const Time start = now();
  pass(100s);
  wait([&] { return ann.closed.has_value(); });
  CHECK(now() - start >= 119s);
  CHECK_THAT(outcome(ann.closed), says("UNAVAILABLE"));
}

TEST_CASE_METHOD(Sandbox, "a draining game hands everyone over, with a deadline for dungeons") {
  Player delver(*this, "Delver");
  delver.command("instance me Cave");
  Player idler(*this);
  idler.log_in("Idler");
  ann.command("each me set me Position 9,0,9 ; set me Mood keen ; add Scene:Town Gold 3");
  const std::string npc = ann.command("spawn me Dog");
  const std::string first_run = ann.command("process me");

  auto& old = game_of("Town");
  const Time start = now();
  sim::Realm::stop(old);
  pass(1s);
  CHECK(ann.command("process me") != first_run);
  CHECK(ann.get("Position") + ann.get("Mood") == "9,0,9keen");
  CHECK(ann.command("get Scene:Town Gold") == "3");
  CHECK_THAT(ann.command("get " + npc + " Tricks"), says("there is no object"));
  CHECK(delver.command("process me") == first_run);
  CHECK(delver.heard == Lines{"60 s left"});

  wait([&] { return !old.exit_statuses.empty(); });
  CHECK(old.exit_statuses == std::vector{0});
  CHECK(now() - start >= 60s);
  delver.arrive("Town");
  CHECK(idler.play("Idler") == "ok");
  CHECK(ann.interruptions + delver.interruptions == 0);
}

TEST_CASE_METHOD(Sandbox, "every game can be replaced at once, with nobody disconnected") {
  realm.longest_restart = 10s;
  ann.command("load me Cave");
  game_of("Cave");
  for (const char* game : {"game-1", "game-2"}) sim::Realm::stop(realm.process(game));
  for (int i = 0; i < 150; ++i) {
    ann.client.move({0, 0, 0});
    pass(100ms);
  }
  CHECK(ann.command("get me Departures") == "1");
  CHECK(bob.client.arrival().scene == "Field");
  CHECK(ann.interruptions + bob.interruptions == 0);
}

TEST_CASE_METHOD(Sandbox, "a scene without players is rebuilt when its game drains") {
  ann.command("load me Cave");
  auto& first = game_of("Cave");
  sim::Realm::stop(first);
  pass(500ms);
  CHECK(game_of("Cave").name != first.name);
}

TEST_CASE_METHOD(Sandbox, "travel is refused while world is down, and while on the way") {
  CHECK(ann.command("atomic me travel me Field ; travel me Cave") ==
        "REFUSED: a journey has already begun");
  realm.process("world-1").restarts = false;
  realm.kill(realm.process("world-1"));
  pass(100ms);
  CHECK(ann.command("travel me Field") == "REFUSED: Field cannot be reached just now");
}

}  // namespace
}  // namespace throng::test
