#include "throng/data/files.hpp"
#include "throng/data/value_json.hpp"
#include "throng/runtime/folders.hpp"

#include "cluster/player.hpp"
#include "cluster/stored_cluster.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Console {
  explicit Console(Cluster& cluster) : realm(cluster) {}

  /// The answer, or {"error": what was printed}.
  Json gm(const std::string& line, const std::string& key = {}) const {
    const Ran ran = realm.gm(line, {"--json"}, key);
    return ran.status == 0 ? parse_json(ran.output).or_throw() : Json{{"error", ran.output}};
  }

  void ok(const std::string& line) const {
    const Ran ran = realm.gm(line);
    INFO(line << ": " << ran.output);
    REQUIRE(ran.status == 0);
  }

  std::string error(const std::string& line, const std::string& key = {}) const {
    const Json answer = gm(line, key);
    return answer.contains("error") ? answer["error"].get<std::string>() : "(it succeeded)";
  }

  std::string get(const std::string& what) const { return gm("get " + what)["value"].dump(); }

  void log_out(Player& player) const {
    const std::string name = player.get("Name");
    player.client.disconnect();
    realm.wait([&] { return gm("find " + name)[0]["online"] == false; });
  }

  Cluster& realm;
};

/// Ann is in Town on one game, and Bob in Field on the other.
struct StaffedRealm : StoredCluster, Console {
  StaffedRealm() : Console(cluster) { bob.travel("Field"); }

  Player ann{cluster, "Ann"};
  Player bob{cluster, "Bob"};
};

TEST_CASE_METHOD(StaffedRealm,
                 "an operator looks at the realm, and changes characters online or not") {
  CHECK(gm("servers").size() == 5);
  CHECK(gm("scenes").size() == 2);
  CHECK(gm("players").size() == 2);
  CHECK(gm("players Field")[0]["id"] == to_string(bob.id()));
  CHECK(gm("find aN")[0]["account"] == "token:Ann");
  CHECK(gm("find %").empty());
  CHECK(gm("inspect bob")["properties"]["Mood"] == "calm");

  if (GENERATE(false, true)) log_out(bob);
  CHECK(gm("set Bob Gold 75")["value"] == 75);
  CHECK(number("SELECT MAX(CAST(value AS SIGNED)) FROM fields WHERE name = 'Gold'") == 75);
  ok(R"(set Bob Motto "two  words \"quoted\"")");
  ok("set Bob Mood a b");
  ok(R"(set Bob Hotbar [{"Key": 1}, {"@row": 3, "Pet": "Dog"}])");
  ok(R"(row Bob Hotbar 3 {"Key": 9})");
  ok("row Bob Hotbar 0");
  ok("grant Bob Gold 25");
  ok("grant Bob Dog");
  ok(R"(grant Bob Quests {"Step": 4})");
  if (!bob.id()) CHECK(gm("mail Bob")[0]["holds"] == "Gold 25");
  ok("teleport Bob Cave 1,0,2");
  CHECK(get("Bob Hotbar") == R"([{"@row":3,"Key":9,"Pet":"Dog"}])");

  CHECK_THAT(error("set Bob Gold -1"), says("Gold"));
  CHECK_THAT(error("set Bob Mana 1"), says("no property"));
  CHECK_THAT(error(R"(set Bob Hotbar [{"Key": 1}, {"Pet": "Cat"}])"), says("Cat"));
  CHECK_THAT(error("grant Bob Gold -5"), says("above zero"));
  CHECK_THAT(error("grant Bob Town"), says("cannot be a child"));
  CHECK_THAT(error("grant Bob Cat"), says("Cat"));
  CHECK_THAT(error("teleport Bob Cave 99,0,0"), says("outside"));
  CHECK_THAT(error("get Nobody Gold"), says("there is no character"));
  CHECK_THAT(error("get Bob"), says("PROPERTY is missing; write get OBJECT PROPERTY"));
  if (!bob.id()) CHECK_THAT(error("set Bob Zoom 1"), says("neither Save nor Cache"));

  if (!bob.id()) bob.join("Bob");
  bob.arrive("Cave");
  cluster.wait([&] { return bob.self().record("Quests").size() == 1; });
  CHECK(bob.get("Gold") + bob.get("Mood") + bob.get("Position") == "100a b1,0,2");
  CHECK(bob.get("Motto") == "two  words \"quoted\"");
  CHECK(bob.self().record("Hotbar").size() + bob.self().children().size() == 2);
}

TEST_CASE_METHOD(StaffedRealm, "an export restores a character exactly, and rules add commands") {
  ann.command("each me set me Gold 5 ; row me Quests 2 Step 3 ; child me Dog");
  cluster.folder.write("ann.json", cluster.gm("export Ann").output);
  ann.command("each me set me Gold 0 ; row me Quests 0 ; child me Dog ; child me Dog");

  ok("restore Ann @" + (cluster.folder / "ann.json").string());
  ann.sync();
  CHECK(ann.get("Gold") == "5");
  CHECK(get("Ann Quests") == R"([{"@row":2,"Step":3}])");
  CHECK(ann.self().children().size() == 1);
  CHECK_THAT(error(R"(restore Ann {"class": "Pet"})"), says("not a whole export"));
  CHECK_THAT(error("restore Bob @" + (cluster.folder / "ann.json").string()),
             says("another object"));
  CHECK_THAT(error("set Ann Name Bob"), says("cannot be changed"));
  CHECK_THAT(error("set Ann Position 5000,0,0"), says("outside the scene Town"));

  INFO("the audit log has the command's changes, and its observers'");
  CHECK(gm("  BRIBE   Ann  \"7\"")["gold"] == 12);
  const Json deed = gm("audit 1")[0];
  CHECK(deed["operator"] == "admin");
  CHECK(deed["line"] == "bribe Ann 7");
  CHECK(deed["changes"].dump() == R"({"Bribes":[0,1],"Gold":[5,12]})");
  CHECK_THAT(error("bribe Ann lots"), says("AMOUNT"));
}

TEST_CASE("a restored level does not earn its reward again") {
  Cluster cluster(Cluster::Game::Sample);
  cluster.start();
  const Console console(cluster);
  const Player ann(cluster, "Ann");
  console.ok("set Ann Experience 300");
  const Json exported = console.gm("export Ann");
  console.ok("set Ann Experience 0");
  console.ok("restore Ann " + exported.dump());
  CHECK(console.gm("export Ann") == exported);
}

TEST_CASE_METHOD(StaffedRealm, "an operator runs scenes and servers") {
  const std::string dog = gm("spawn Field Dog 7,0,8")["id"];
  ok("set " + dog + " Tricks 3");
  CHECK(gm("objects Field").size() == 2);
  CHECK(gm("objects Field 1")[1]["more"] == 1);
  CHECK_THAT(error("spawn Field Dog 1e6,0,0"), says("is outside the scene Field"));
  ok("destroy " + dog);
  CHECK_THAT(error("get " + dog + " Tricks"), says("there is no"));
  CHECK_THAT(error("spawn Cave Dog"), says("there is no loaded scene"));
  ok("set Scene:Field Gold 2");

  ok("load Cave");
  cluster.wait([&] { return gm("scenes").size() == 3; });
  ok("drain " + cluster.game_of("Field"));
  cluster.wait([&] { return cluster.has_logged("ended with status 0"); });
  bob.arrive("Field");
  ok("unload Field");
  bob.arrive("Town");
  ok("announce Back in  five");
  cluster.wait([&] { return bob.heard == std::vector<std::string>{": Back in  five"}; });

  ok("maintenance on Patching");
  cluster.restart("world-1");
  cluster.restart("login-1");
  CHECK(Player(cluster).log_in("Late") == "UNAVAILABLE: Patching");
  ok("maintenance off");
  const Player late(cluster, "Late");

  ok("kick Bob Go to bed");
  cluster.wait([&] { return outcome(bob.closed) == "REFUSED: Go to bed"; });
  ann.command("set me Mood last");
  ok("shutdown");
  CHECK(cluster.wait_for_exit() == 0);
  CHECK(number("SELECT COUNT(*) FROM objects WHERE owner <> 0") == 0);
}

TEST_CASE_METHOD(StaffedRealm, "a ban puts a player out and keeps it out, and a mute silences it") {
  ok("mute Bob 10m Spam");
  cluster.wait([&] { return bob.say(wire::WHISPER, "hi", "Nobody").contains("muted"); });
  bob.travel("Town");
  CHECK_THAT(bob.say(wire::NEARBY, "hi"), says("you are muted until") && says("Spam"));
  ok("unmute Bob");

  ok("ban Bob forever Duping");
  cluster.wait([&] { return bob.closed.has_value(); });
  CHECK_THAT(outcome(bob.closed), says("you are banned until") && says("Duping"));
  ann.client.disconnect();
  REQUIRE(cluster.stop() == 0);
  cluster.start();
  CHECK_THAT(bob.log_in("Bob"), says("banned"));
  CHECK(gm("sanctions").size() == 1);

  ok("ban Bob 1s Shortened");
  cluster.wait([&] { return bob.log_in("Bob") == "ok"; });
  CHECK_THAT(error("unban Bob"), says("no ban to lift"));
  CHECK_THAT(error("ban Bob soon Why"), says("not a duration"));
}

struct LoneConsole : Cluster, Console {
  LoneConsole() : Console(static_cast<Cluster&>(*this)) { start(); }
  using Console::gm;
};

TEST_CASE_METHOD(LoneConsole,
                 "a viewer cannot act, a moderator cannot give, and both are audited") {
  Player ann(*this, "Ann");
  const std::string viewer = gm("add-operator Vera viewer")["key"];
  const std::string moderator = gm("add-operator Mo Moderator")["key"];
  CHECK_THAT(error("add-operator ADMIN viewer"), says("already"));
  CHECK(gm("get Ann Gold", viewer)["value"] == 0);

  INFO("every command that is not a viewer's is refused to one, and each is in the manual");
  const std::string manual = read_text_file(source_folder() / "docs/console.md").or_throw();
  for (const Json& command : gm("help")) {
    const std::string usage = command["usage"];
    if (command["role"] != "viewer") CHECK_THAT(error(usage, viewer), says("needs the role"));
    if (!usage.starts_with("bribe")) CHECK_THAT(manual, says("`" + usage + "`"));
  }
  CHECK_THAT(error("set Ann Gold 9", moderator), says("needs the role admin"));
  CHECK(gm("audit 1")[0]["operator"] == "Mo");
  CHECK(gm("announce hello", moderator).is_null());
  CHECK(get("Ann Gold") == "0");

  ok("remove-operator mo");
  CHECK_THAT(error("status", moderator), says("no operator's key"));
  CHECK_THAT(error("status", token_for("Ann")), says("no operator's key"));
  CHECK_THAT(log() + gm("audit 100").dump(),
             !says(viewer) && !says(folder.read("data/secrets/gm").substr(0, 20)));
}

TEST_CASE("a password reset also ends a login that is waiting in the queue") {
  Cluster cluster;
  cluster.environment["THRONG_LOGIN_CAPACITY"] = "1";
  cluster.start();
  Player bob(cluster, "Bob");

  Player thief(cluster);
  bool is_queued = false;
  std::optional<std::string> result;
  thief.client.on_queued = [&](uint32_t /*place*/) { is_queued = true; };
  thief.client.create_account("Ann", "stolen secret",
                              [&](const Answer<>& answer) { result = outcome(answer.problem); });
  cluster.wait([&] { return is_queued; });

  Console(cluster).ok("reset-password user:ann");
  bob.client.disconnect();
  cluster.wait([&] { return (result && result != "ok") || thief.closed; });
  CHECK_THAT(result == "ok" ? outcome(thief.closed) : *result, says("the password was reset"));
}

TEST_CASE_METHOD(LoneConsole, "a password reset logs the thief out") {
  Player thief(*this);
  const auto log_in = [&](const std::string& password) {
    return outcome(
        thief.await([&](auto done) { thief.client.log_in("ann", password, done); }).problem);
  };
  REQUIRE(
      thief.await([&](auto done) { thief.client.create_account("Ann", "stolen secret", done); }));
  REQUIRE(thief.play("Annabel") == "ok");

  const std::string password = gm("reset-password user:ann")["password"];
  wait([&] { return thief.closed.has_value(); });
  CHECK_THAT(outcome(thief.closed), says("the password was reset"));
  CHECK_THAT(log_in("stolen secret"), says("DENIED"));
  CHECK(log_in(password) == "ok");
  CHECK_THAT(log() + gm("audit").dump(), !says(password));
}

TEST_CASE_METHOD(StaffedRealm,
                 "quotes and terminal escapes stay text in the console, the logs and SQL") {
  const std::string name = "O'Neil '--";
  const std::string motto = "\x1b]0;x\x07\xc2\x9b\n'); DROP TABLE audit; --";
  Player odd(cluster, name);
  Player escaper(cluster);
  escaper.log_in("escaper");
  CHECK_THAT(escaper.play("Bad\x1b[2J\"Name"), says("a name may hold only"));
  REQUIRE(odd.await([&](auto done) { odd.client.upload(odd.self(), "Motto", motto, done); }));

  CHECK(gm("get \"" + name + "\" Motto")["value"] == motto);
  ok("set \"" + name + "\" Mood \x1b[31m");
  std::string shown = cluster.gm("inspect \"" + name + "\"", {"--json"}).output;
  for (const std::string& line : {"inspect \"" + name + "\"", std::string("players"),
                                  std::string("audit"), std::string("get \x1b[2J Gold")}) {
    shown += cluster.gm(line).output;
  }
  CHECK_THAT(shown, says(name) && says("DROP TABLE"));
  CHECK_THAT(shown + cluster.log(), !says("\x1b") && !says("\x07") && !says("\xc2\x9b"));
  CHECK(number("SELECT COUNT(*) FROM audit") == 1);
}

TEST_CASE_METHOD(LoneConsole, "the interactive console completes, remembers and watches") {
  Player ann(*this, "Ann Lee");
  ann.command("every me 300 add me Births 1");
  const auto type = [&](std::vector<std::string> steps) {
    steps.insert(steps.begin(), {"python3", source_folder() / "tests/cluster/type_into.py"});
    steps.insert(steps.end(), {"--", program_folder() / "throng", "gm", "--data", folder / "data"});
    return run(steps, {{"HOME", folder.path()}, {"TERM", "xterm"}});
  };

  const Ran first = type({"play\t\n", "token:Ann Lee", "set an\tGo\t4200\n", "4200\r\n4200",
                          "watch Ann\\ L\tBir\t\n", R"(\n\d+\r\n\d+\r\n)", "\x03", "gm> ",
                          "nonsense\n", "try help", "get Ann\\ Lee Gold\n", "4200"});
  INFO(first.output);
  CHECK(first.status == 0);
  CHECK_THAT(first.output, says("name     id"));
  CHECK(type({"\x1b[A\n", "4200"}).status == 0);
}

}  // namespace
}  // namespace throng::test
