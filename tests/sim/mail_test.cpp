#include "throng/rules/game.hpp"
#include "throng/runtime/crypto.hpp"

#include "probe.pb.h"
#include "sim/sandbox.hpp"

namespace throng::test {
namespace {

struct Post : Sandbox {
  void mail(const std::string& to, const std::string& order) {
    REQUIRE(ann.command(fmt::format("mail me {} {}", to, order)).empty());
  }

  /// What the player next hears after a command.
  std::string hear(Player& player, const std::string& command) {
    player.heard.clear();
    REQUIRE(player.command(command).empty());
    wait([&] { return !player.heard.empty(); });
    return player.heard.back();
  }

  std::string letters() const { return query("SELECT COUNT(*) FROM mail"); }

  std::string to_bob = to_string(bob.id());
};

TEST_CASE_METHOD(Post, "mail reaches another game promptly, and in order") {
  const Time start = now();
  mail(to_bob, "set me Gold 10");
  mail(to_bob, "add me Gold 5");
  wait([&] { return bob.get("Gold") == "15"; });
  CHECK(now() - start < 500ms);
  CHECK(letters() == "0");
}

TEST_CASE_METHOD(Post, "mail waits for an offline player, and does without world") {
  bob.client.disconnect();
  pass(1s);
  for (int i = 0; i < 150; ++i) mail(to_bob, "add me Gold 1");
  pass(5s);
  CHECK(letters() == "150");

  bob.join("Bob");
  realm.process("world-1").restarts = false;
  realm.kill(realm.process("world-1"));
  mail(to_bob, "add me Gold 1");
  wait([&] { return bob.get("Gold") == "151"; });
}

TEST_CASE("a letter takes effect once, whenever its sender's or its receiver's game dies") {
  const std::string victim = GENERATE("Town", "Field");
  for (int delay = 0; delay < 200; delay += 8) {
    Sandbox box(delay);
    box.realm.fabric.longest_job = 15ms;
    box.ann.command("set me Gold 1");
    box.ann.begin("each me add me Gold -1 ; mail me " + to_string(box.bob.id()) + " add me Gold 1");
    box.pass(1ms * delay);
    box.realm.kill(box.game_of(victim));
    box.wait([&] { return box.ann.resumes + box.bob.resumes == 1; });
    box.pass(3s);
    CHECK(std::stoi(box.ann.get("Gold")) + std::stoi(box.bob.get("Gold")) == 1);
  }
}

TEST_CASE_METHOD(Post, "a letter is not taken again while its deletion is on its way") {
  realm.fabric.longest_job = 900ms;
  for (int i = 0; i < 100; ++i) {
    ann.begin("mail me " + to_bob + " add me Gold 1");
    pass(150ms);
  }
  pass(20s);
  CHECK(bob.get("Gold") == "100");
}

TEST_CASE_METHOD(Post, "a letter that commits late under a low number is still found") {
  for (int i = 0; i < 2; ++i) mail(to_bob, "add me Gold 1");
  wait([&] { return bob.get("Gold") == "2"; });
  pass(3s);

  probe::Command letter;
  for (const char* word : {"add", "me", "Gold", "40"}) letter.add_words(word);
  query(fmt::format("INSERT INTO mail VALUES (1, '{}', 0, 'probe.Command', '{}')", to_bob,
                    crypto::to_base64(letter.SerializeAsString())));
  wait([&] { return bob.get("Gold") == "42"; });
}

TEST_CASE_METHOD(Post, "letters that fail leave no trace, stay, and block no others") {
  for (int i = 0; i < 100; ++i) mail(to_bob, "add me Births 1 ; add me Gold -1");
  query(fmt::format(
      "INSERT INTO mail (recipient, wakes, type, body) VALUES ('{0}', 0, 'new.Kind', ''),"
      " ('{0}', 0, 'probe.Command', '%%%')",
      to_bob));
  mail(to_bob, "set me Motto reached");
  wait([&] { return bob.get("Motto") == "reached"; });
  CHECK(bob.get("Births") == "1");
  CHECK(letters() == "102");

  bob.command("set me Gold 100");
  wait([&] { return bob.get("Births") == "101"; });
  CHECK(letters() == "2");
}

TEST_CASE_METHOD(Post, "a letter that is too large is refused at once") {
  CHECK_THAT(ann.command("each me mail me 0 x"), says("RULE_FAILED"));
  CHECK(has_logged("mail needs a recipient"));
  CHECK_THAT(ann.command("mail me " + to_bob + " " + std::string(70'000, 'x')),
             says("RULE_FAILED"));
  CHECK(has_logged("a letter is at most 65536 bytes"));
}

TEST_CASE_METHOD(Post, "two games that found one guild at once make one, and take turns with it") {
  for (int i = 0; i < 40; ++i) {
    ann.begin("open me Masons add me Gold 1");
    bob.begin("open me MASONS add me Gold 1");
    pass(50ms);
  }
  wait([&] { return ann.heard.size() + bob.heard.size() == 80; });
  CHECK(std::ranges::count(ann.heard, "new ") + std::ranges::count(bob.heard, "new ") == 1);
  CHECK(hear(ann, "visit me Guild:masons get me Gold") == "done 80");
}

TEST_CASE_METHOD(Post, "a guild is stored with its children, wakes for mail, and can be erased") {
  CHECK(hear(ann, "visit me Guild:Masons get me Gold") == "it does not exist");
  CHECK(hear(ann, "open me Masons add me Gold 3 ; refuse me") == "no");
  CHECK(hear(ann, "visit me Guild:Masons get me Gold") == "it does not exist");
  CHECK_THAT(hear(ann, "open me Masons add me Gold 3 ; set me Mood proud ; child me Dog"),
             says("new"));
  CHECK_THAT(ann.command("open me ! get me Gold"), says("REFUSED"));

  pass(62s);
  CHECK(query("SELECT owner FROM objects WHERE name = 'Masons'") == "0");
  mail("Guild:Masons", "add me Gold 4");
  wait([&] { return letters() == "0"; });
  CHECK(hear(bob, "visit me Guild:Masons get me Gold") == "done 7");
  CHECK(hear(bob, "visit me Guild:Masons get me Mood") == "done proud");

  hear(bob, "visit me Guild:Masons erase me");
  CHECK(query("SELECT COUNT(*) FROM objects WHERE class IN ('Pet', 'Guild')") == "0");
  CHECK(hear(ann, "open me Masons get me Gold") == "new 0");
  CHECK(hear(bob, "open me Masons get me Mood") == "done ");
  CHECK_THAT(ann.command("erase me"), says("RULE_FAILED"));
}

TEST_CASE_METHOD(Post, "what a guild's components do as it is released from a scene is saved") {
  struct Farewell : Component {
    void clear() override {
      object().set("Gold", int64_t{7});
      object().add_child("Dog");
    }
  };
  hear(ann, "open me Masons add me Gold 3");
  Game& game = *game_of("Town").game;
  const ObjectId id = game.id_of("Guild", "Masons");
  game.scenes().find("Town")->add(*game.objects().find(id));
  game.objects().find(id)->node().add<Farewell>();

  CHECK(hear(bob, "visit me Guild:Masons get me Gold") == "done 7");
  CHECK(query("SELECT COUNT(*) FROM objects WHERE parent = '" + to_string(id) + "'") == "1");
}

TEST_CASE_METHOD(Post, "an erased guild is gone at once, even if it was about to be released") {
  hear(ann, "open me Masons add me Gold 3");
  CHECK(ann.command("atomic me erase Guild:Masons ; refuse me") == "REFUSED: no");
  CHECK_THAT(ann.command("atomic me erase Guild:Masons ; add Guild:Masons Gold 1"),
             says("no object"));

  // A drain lets it go at the start of the tick in which its timer erases it.
  auto& holder = game_of("Town");
  Object& guild = *holder.game->objects().find(holder.game->id_of("Guild", "Masons"));
  holder.game->after(1ms, guild, [&](Object& same) { holder.game->erase(same); });
  holder.service->stop();
  pass(2s);
  CHECK(hear(bob, "visit me Guild:Masons get me Gold") == "it does not exist");
}

TEST_CASE_METHOD(Post,
                 "a founding is told only once it is stored, and a refused one leaves no row") {
  hear(ann, "open me Weavers refuse me");
  pass(1s);
  CHECK(query("SELECT id FROM objects WHERE name = 'Weavers'") == "none");

  realm.fabric.longest_job = 500ms;
  CHECK(hear(ann, "open me Masons get me Name") == "new Masons");
  CHECK(query("SELECT class FROM objects WHERE name = 'Masons'") == "Guild");
}

TEST_CASE_METHOD(Post, "thousands of visits all get their turn, and hold up no entry") {
  Game& game = *game_of("Town").game;
  int founded = 0;
  for (int i = 0; i < 3000; ++i) {
    game.open("Guild", fmt::format("Guild{}", i), [&](Object&, bool) { ++founded; });
  }
  pass(100ms);
  const Time start = now();
  const Player late(*this, "Late");
  CHECK(now() - start < 1500ms);
  wait([&] { return founded == 3000; });
}

TEST_CASE_METHOD(Post, "a visit reaches an offline character, but not one in play elsewhere") {
  CHECK(hear(ann, "visit me " + to_bob + " add me Gold 1") == "it is in play on another game");
  bob.command("set me Position 5,0,5");
  bob.client.disconnect();
  pass(1s);
  CHECK(hear(ann, "visit me " + to_bob + " add me Gold 1 ; get me Name") == "done Bob");

  bob.join("Bob");
  CHECK(bob.get("Gold") == "1");
  CHECK(bob.get("Position") == "5,0,5");
}

TEST_CASE_METHOD(Post, "a scene's state outlasts its game, and takes mail while the scene runs") {
  bob.command("add Scene:Field Gold 5");
  mail("Scene:Field", "add me Gold 2");
  mail("Scene:Cave", "add me Gold 9");
  realm.kill(game_of("Field"));
  wait([&] { return bob.resumes == 1 && letters() == "1"; });
  CHECK(bob.command("get Scene:Field Gold") == "7");

  bob.travel("Cave");
  wait([&] { return letters() == "0"; });
  CHECK(bob.command("get Scene:Cave Gold") == "9");
}

}  // namespace
}  // namespace throng::test
