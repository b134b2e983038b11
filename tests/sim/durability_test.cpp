#include "throng/rules/game.hpp"

#include "sim/sandbox.hpp"

namespace throng::test {
namespace {

TEST_CASE("a rule's property and two records are saved all or none, whenever its game dies") {
  std::set<std::string> outcomes;
  for (int delay = 0; delay < 120; delay += 4) {
    Sandbox box(delay);
    box.realm.fabric.longest_job = 20ms;
    const auto reply = box.ann.begin("each me set me Gold 7 ; row me Hotbar 1 ; row me Quests 2");
    box.pass(1ms * delay);
    box.realm.kill(box.game_of("Town"));
    box.wait([&] { return box.ann.resumes == 1; });

    const std::string outcome =
        fmt::format("{}{}{}", box.ann.get("Gold"), box.ann.self().record("Hotbar").size(),
                    box.ann.self().record("Quests").size());
    if (reply->value().empty()) CHECK(outcome == "711");
    outcomes.insert(outcome);
  }
  CHECK(outcomes == std::set<std::string>{"000", "711"});
}

TEST_CASE_METHOD(Sandbox, "a commit whose answer is lost applies once") {
  realm.stores.ambiguous_commit_share = 0.7;
  for (int i = 0; i < 20; ++i) ann.command("mail me " + to_string(bob.id()) + " add me Gold 1");
  wait([&] { return query("SELECT COUNT(*) FROM mail") == "0"; });
  pass(5s);
  CHECK(realm.stores.ambiguous_commits > 20);
  CHECK(bob.get("Gold") == "20");
}

TEST_CASE_METHOD(Sandbox, "an owner's values, events, replies and snapshots wait for the commit") {
  Player other(*this, "Other");
  realm.stores.stop_database(3s);
  const auto reply = ann.begin("each me set me Motto new ; announce me player ; set me Mood wry");
  const auto later_reply = ann.begin("get me Name");
  pass(2s);
  CHECK(other.sees(ann.id())->get("Motto") == Value("new"));
  CHECK(ann.get("Mood") == "wry");
  CHECK(ann.get("Motto").empty());
  CHECK(ann.heard.empty());
  CHECK_FALSE((*reply || *later_reply));

  wait([&] { return later_reply->has_value(); });
  CHECK(ann.get("Motto") == "new");
  CHECK(ann.heard == Lines{"player"});

  INFO("a new connection's first sight of its character is stored too");
  ann.command("every me 10 add me Gold 1");
  Player again(*this);
  const ObjectId id = ann.id();
  again.client.world().on_enter = [&](Object& object) {
    if (object.id() == id)
      CHECK(std::get<int64_t>(object.get("Gold")) <= std::stoll(stored(id, "Gold")));
  };
  again.join("Ann");
}

TEST_CASE_METHOD(Sandbox, "a reply waits for what its request stored in other objects") {
  Player other(*this, "Other");
  const std::string target = to_string(other.id());
  const std::string command = GENERATE_COPY("add {} Gold 1", "mail me {} add me Gold 1",
                                            "child {} Dog", "add Scene:Town Gold 1");
  realm.stores.stop_database(3s);
  CHECK(ann.command("set " + target + " Mood dull").empty());

  const auto reply = ann.begin(fmt::format(fmt::runtime(command), target));
  pass(2s);
  CHECK_FALSE(*reply);
  wait([&] { return reply->has_value(); });
}

TEST_CASE_METHOD(Sandbox,
                 "a released player leaves its scene, its handles empty, its timers stop") {
  Player other(*this, "Other");
  const ObjectId id = ann.id();
  const Handle handle = *game_of("Town").game->objects().find(id);
  ann.command("every me 50 add " + to_string(other.id()) + " Gold 1");

  // The release is cut, and cannot commit.
  realm.stores.stop_database(3s);
  ann.client.disconnect();
  pass(200ms);
  const Value gold = game_of("Town").game->objects().find(other.id())->get("Gold");
  CHECK_FALSE(handle);
  CHECK_FALSE(other.sees(id));

  CHECK_THAT(other.command("atomic me add " + to_string(id) + " Gold 5"),
             says("there is no object"));
  CHECK(other.command("get me Gold") == to_string(gold));
}

TEST_CASE_METHOD(Sandbox,
                 "after ten seconds without the database, only stored changes are refused") {
  realm.stores.stop_database(30s);
  const auto early = ann.begin("set me Gold 1");
  pass(11s);

  const std::string refused = "UNAVAILABLE: nothing can be saved just now; try again";
  CHECK(bob.command("each me set me Mood odd ; set me Gold 2") == refused);
  CHECK(bob.command("child me Dog") == refused);
  CHECK(bob.command("mail me Guild:Any add me Gold 1") == refused);
  CHECK(bob.command("travel me Town") == refused);
  CHECK(bob.command("get me Mood") == "calm");
  CHECK(bob.command("set me Mood fine").empty());
  CHECK(bob.say(wire::NEARBY, "still here") == "ok");

  Player late(*this);
  REQUIRE(late.log_in("Late") == "ok");
  CHECK_THAT(late.play("Late"), says("UNAVAILABLE"));

  wait([&] { return early->has_value(); });
  pass(1s);
  CHECK(bob.command("set me Gold 3").empty());
  CHECK(ann.get("Gold") == "1");
  CHECK(ann.resumes + bob.resumes == 0);
}

TEST_CASE_METHOD(Sandbox, "play finds a character whose name is typed in another letter case") {
  const Player first(*this, "Émile");
  const ObjectId character = first.client.arrival().character;
  Player second(*this);
  REQUIRE(second.log_in("Émile") == "ok");
  CHECK(second.play("éMILE") == "ok");
  CHECK(second.client.arrival().character == character);
}

TEST_CASE_METHOD(Sandbox, "a character whose load fails is never entered blank") {
  ann.command("set me Gold 9");
  realm.stores.failure_share = 0.2;
  for (int i = 0; i < 10; ++i) {
    ann.join("Ann");
    CHECK(ann.get("Gold") == "9");
    CHECK(ann.get("Births") == "1");
  }
  CHECK(has_logged("could not enter"));
}

TEST_CASE_METHOD(Sandbox, "a game that owns a row and does not hold its object lets it go") {
  const ObjectId id = ann.id();
  ann.client.disconnect();
  ann.join("Second");
  ann.command("open me Masons add me Gold 4");
  pass(70s);

  // As after a claim that took effect when its game had stopped waiting for the answer.
  query(fmt::format("UPDATE objects SET owner = {}, epoch = epoch + 1 WHERE owner = 0",
                    game_of("Field").incarnation));
  REQUIRE(copies_of(id) == 0);
  ann.join("Ann");
  CHECK(ann.client.arrival().scene == "Town");
  ann.command("visit me Guild:Masons get me Gold");
  wait([&] { return ann.heard.back() == "done 4"; });
}

TEST_CASE_METHOD(Sandbox, "a transaction that fails sends, mails, times and moves nothing") {
  Player other(*this, "Other");
  const std::string steps = fmt::format(
      "atomic me add me Gold 5 ; announce me view ; announce me realm ; spawn me Dog ;"
      " mail me {} add me Gold 1 ; every me 100 add me Gold 1 ; open me Masons add me Gold 1 ;"
      " kick {} bye ; instance me Cave ; load me Cave",
      to_string(bob.id()), to_string(other.id()));
  const size_t bytes_before = other.received.size();

  CHECK(ann.command(steps + " ; travel me Field ; refuse me") == "REFUSED: no");
  CHECK_THAT(ann.command(steps + " ; add me Gold -6"), says("RULE_FAILED"));
  pass(2s);
  CHECK(other.received.size() == bytes_before);
  CHECK(ann.client.arrival().scene == "Town");
  CHECK(ann.get("Gold") + bob.get("Gold") == "00");
  CHECK(ann.heard.size() + bob.heard.size() == 0);
  CHECK(game_of("Town").game->scenes().all().size() == 1);
  CHECK(query("SELECT id FROM objects WHERE name = 'Masons'") == "none");

  CHECK(ann.command(steps).empty());
  pass(2s);
  CHECK(bob.get("Gold") == "1");
  CHECK(std::stoi(ann.get("Gold")) > 20);
  CHECK(outcome(other.closed) == "REFUSED: bye");
  CHECK_THAT(ann.client.arrival().scene, says("Cave#"));
  CHECK(realm.game_of("Cave"));
}

TEST_CASE_METHOD(Sandbox, "ids, timers and leases do not depend on the calendar") {
  std::set<std::string> ids;
  for (const Duration step : {0h, -1h, 0h}) {
    // Each run starts at the same moment of the calendar, or an hour before it.
    realm.fabric.wall_clock_origin = WallTime(500'000h) - now().time_since_epoch() + step + 1000h;
    for (auto& process : realm.processes()) realm.kill(process);
    ann.join("Ann");
    for (int i = 0; i < 3; ++i) ids.insert(ann.command("child me Dog"));
  }
  CHECK(ids.size() == 9);

  realm.log_text.clear();
  ann.command("every me 1000 add me Gold 1");
  for (const Duration step : {-2h, 4h}) {
    realm.fabric.wall_clock_origin += step;
    pass(10s);
  }
  pass(300ms);
  CHECK(ann.get("Gold") == "20");
  CHECK_FALSE(has_logged("revoking"));
}

}  // namespace
}  // namespace throng::test
