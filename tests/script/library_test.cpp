#include "throng/data/files.hpp"
#include "throng/data/value_json.hpp"

#include "script/scripted.hpp"
#include "support/programs.hpp"

namespace throng::test {
namespace {

constexpr const char* kennel_proto = R"(syntax = "proto3"; package k;
  enum Size { SMALL = 0; LARGE = 1; }
  message Dog { string name = 1; Size size = 2; repeated sint32 spots = 3; Dog mother = 4;
                map<string, double> tricks = 5; optional bool good = 6; bytes raw = 7; uint32 age = 8; }
  message Gift { int64 gold = 1; })";

TEST_CASE_METHOD(Scripted, "scripts get and set properties of every type, under the same checks") {
  start();
  CHECK(run("me.Gold = 7.0; me:add('Gold', 3); me.Motto = 'hi'; me.Zoom = 1;"
            "me.Position = vec(1, 0, 2) * 2 - vec(1, 0, 0);"
            "return {me.Gold, me.Motto, me.Zoom, me.Position.z, me.Position:length() > 4}") ==
        R"([10,"hi",1.0,4.0,true])");
  CHECK(get("Position") == "1,0,4");

  CHECK(run("me.Gold = -1") == "scripts/zz.lua:1: Player.Gold: -1 is not 0 or more");
  CHECK_THAT(run("me.Gold = 1.5"), says("is not a whole number"));
  CHECK_THAT(run("me.Gold = '5'"), says("Gold is int, and cannot hold a string value"));
  CHECK_THAT(run("return me.Glod"), says("did you mean Gold?"));
  CHECK_THAT(run("me.Position = vec(0/0, 0, 0)"), says("Player.Position"));
  CHECK_THAT(run("me.Position.x = 1"), says("cannot be changed"));
  CHECK_THAT(run("me.destroy()"), says("called with a colon"));
  CHECK_THAT(run("game.element('Dog').Tricks = 2"), says("rules cannot change"));
  CHECK(get("Gold") == "10");
}

TEST_CASE_METHOD(Scripted, "scripts use records, and observe them and properties") {
  start(R"(
    seen = {}
    game.observe("Player.Gold", function(player, before, now, why)
      seen[#seen + 1] = player.Name .. before .. ">" .. now .. why
    end)
    game.observe("Player.Hotbar", function(player, change)
      seen[#seen + 1] = change.kind .. change.row .. ":" .. change.now.Key - change.before.Key
    end))");
  CHECK(run(R"(
    me:set("Gold", 5, "!")
    local row = me.Hotbar:add{Pet = game.element("Dog"), Key = 3}
    me.Hotbar:add_at(3, {Key = 9})
    me.Hotbar:find("Pet", "Dog").Key = 4
    assert(row:ref("Pet").Tricks == 1 and #me.Hotbar == 2 and me.Hotbar[1] == nil)
    for number, each in pairs(me.Hotbar) do each:remove() end
    return seen)") ==
        R"(["Ann0>5!","added0:3","added3:9","changed0:1","removed0:-4","removed3:-9"])");

  CHECK_THAT(run("me.Hotbar:add{Kye = 1}"), says("did you mean Key?"));
  CHECK_THAT(run("for i = 1, 5 do me.Hotbar:add() end"), says("Hotbar is full"));
  CHECK_THAT(run("local row = me.Hotbar[0]; row:remove(); return row.Key"),
             says("scripts/zz.lua:1:"));
}

TEST_CASE_METHOD(Scripted,
                 "an object is the same key each time, and is gone once it is destroyed") {
  start();
  CHECK(run(R"(
    local dog = me:scene():spawn("Dog", me.Position, "Rex")
    local ages = {[dog] = 3}
    local found = ages[me:scene():find("Rex")] + #me:scene():near(me.Position, 1)
    dog:destroy()
    return {found, dog:alive(), game.object(dog:id()) == nil, (pcall(function() return dog.Tricks end))})") ==
        "[5,false,true,false]");
}

TEST_CASE_METHOD(Scripted, "a script's transaction applies whole or not at all") {
  start();
  CHECK(run(R"(
    local done, why = pcall(game.transact, function()
      me.Gold = 9
      me:add_child("Dog")
      refuse("no")
    end)
    return {done, tostring(why), me.Gold, #me:children(), game.transact(math.max, 1, 2)})") ==
        R"([false,"no",0,0,2])");
}

TEST_CASE_METHOD(Scripted,
                 "requests, replies, events and mail are tables of the scripts' own types") {
  write("k.proto", kennel_proto);
  start(R"(
    game.handle("k.Dog", "k.Dog", function(player, dog)
      if dog.name == "" then refuse("it needs a name") end
      return dog
    end)
    game.on_mail("k.Gift", function(player, gift) player:add("Gold", gift.gold) end))");

  CHECK(run(R"(me:send("k.Dog", {name = "Rex", size = "LARGE", spots = {1, -2}, mother = {age = 9},
                                 tricks = {sit = 0.5}, good = false, raw = "\255"})
               game.mail(me, "k.Gift", {gold = 40}))") == "null");
  const Packet dog = played->sent.at(0).packet;
  CHECK_THAT(dog.body, says("\n\3Rex\x10\1\x1a\2\2\3"));
  CHECK(played->call(*ann, dog).text == dog.body);
  CHECK(played->call(*ann, Packet{"k.Dog", ""}).text == "it needs a name");
  CHECK(played->call(*ann, Packet{"k.Dog", "\xff"}).text == "that is not a k.Dog");
  played->pass(50ms);
  CHECK(get("Gold") == "40");
  CHECK(take_failures().empty());

  CHECK_THAT(run("me:send('k.Dog', {nmae = 'x'})"), says("did you mean name?"));
  CHECK_THAT(run("me:send('k.Dog', {age = -1})"), says("k.Dog.age is uint32"));
  CHECK_THAT(run("local d = {}; d.mother = d; me:send('k.Dog', d)"), says("nests at most"));
  CHECK_THAT(run("me:send('k.Dog', {spots = {1, nil, 3}})"), says("k.Dog.spots is a list"));
  CHECK_THAT(run("me:send('k.Dog', {spots = {first = 1}})"), says("k.Dog.spots is a list"));
  CHECK_THAT(run("me:send('k.Dgo')"), says("did you mean k.Dog?"));
}

TEST_CASE_METHOD(Scripted, "components, scene types, timers and hooks run in their order") {
  folder.edit("config/Pet.xml", "</XML>",
              R"(<Components><Component Id="Nap"/></Components></XML>)");
  start(R"(
    function note(word) game.memory().log = (game.memory().log or "") .. word .. " " end
    game.on_start(function() note("start") end)
    game.on_enter(function(player) note(player.Name .. "@" .. player:scene():kind()) end)

    local Nap = game.component("Nap")
    function Nap:init() self.left = 2 end
    function Nap:update(seconds)
      note("tick" .. self.left)
      self.left = self.left - 1
      self:sleep()
      game.after(1, self.left > 0 and Nap.wake or Nap.remove, self)
    end
    function Nap:clear() note("removed") end

    local Den = game.scene_type("Den")
    function Den:init() self.scene:spawn("Dog", vec(0, 0, 0)) end
    function Den:clear() note("cleared" .. #self.scene:objects()) end)");

  run("game.memory().den = game.load_instance('Den'); game.travel(me, 'Field')");
  played->pass(3s);
  CHECK(run("game.memory().den:unload(); return game.memory().log") ==
        R"("start Ann@Town Ann@Field tick2 tick1 removed cleared1 ")");
  CHECK(take_failures().empty());
}

TEST_CASE_METHOD(Scripted, "a callback for a named object outlasts a reload") {
  start("function pay(guild, gold) guild:add('Gold', gold) end");
  run(R"(game.open("Guild", "Owls", function(guild, is_new) game.after(1, pay, guild, is_new and 5) end)
         game.find_character("nobody", print, function(why) me.Suspicion = why end))");
  CHECK(run("return game.object(game.id_of('Guild', 'owls'))") == "null");
  played->pass(2s);
  CHECK(run("return game.object(game.id_of('Guild', 'owls')).Gold") == "5");
  CHECK_THAT(get("Suspicion"), says("no character"));

  run("game.open('Guild', 'Owls', function() game.memory().lost = true end)");
  played->reload();
  played->pass(50ms);
  CHECK_THAT(take_failures(), says("game.memory is out of reach"));
}

TEST_CASE_METHOD(Scripted, "a script calls what C++ exposes, and is told of a wrong argument") {
  start();
  played->game().expose("pay", [](Object& player, int64_t amount, const std::string& why) {
    if (why.empty()) throw Refusal("Say why.");
    player.set("Gold", amount);
    return amount > 5;
  });
  CHECK(run("return game.call('pay', me, 7, 'wages')") == "true");
  CHECK(get("Gold") == "7");
  CHECK(run("return game.call('pay', me, 7, '')") == "Say why.");
  CHECK_THAT(run("game.call('pay', 7, 7, 'x')"), says("zz.lua:1: argument 1 must be an object"));
  CHECK_THAT(run("game.call('pay', me, 0.5, 'x')"), says("0.5"));
  CHECK_THAT(run("game.call('pay', me)"), says("pay takes 3 arguments, not 1"));
  played->game().expose("is_ann", [this](ObjectId id) { return id == ann->id(); });
  CHECK(run("return game.call('is_ann', me)") == "true");
  CHECK_THAT(run("game.call('pai')"), says("did you mean pay?"));
}

TEST_CASE_METHOD(Scripted,
                 "the reference and the editor's annotations have each function of game") {
  start();
  REQUIRE(run_throng({"gen", folder / "config", "--lang", "lua", "--out", folder.path()}).status ==
          0);
  const std::string annotations = folder.read("classes.lua");
  const std::string reference = read_text_file(source_folder() / "docs/lua.md").or_throw();
  CHECK_THAT(annotations,
             says("---@field [\"Gold\"] integer") && says("---@class Player.Hotbar.Row"));

  for (const auto& [name, value] :
       parse_json(run("return game")).or_throw().get<std::map<std::string, Json>>()) {
    CHECK_THAT(annotations, says("---@field " + name + " fun("));
    CHECK(reference.contains("game." + name + '('));
  }
  CHECK(reload(annotations.substr(0, annotations.find("game = {}"))) == "ok");
}

}  // namespace
}  // namespace throng::test
