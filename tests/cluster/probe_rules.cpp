// Rules that let a test do by name whatever a game's rules could.

#include <thread>

#include "throng/core/text.hpp"
#include "throng/game/rules.hpp"
#include "throng/rules/gm_commands.hpp"

#include "probe.pb.h"

namespace {

using namespace throng;
using Words = std::vector<std::string>;

std::string obey(Game& game, Object& self, const Words& words);

probe::Text text(const std::string& content) {
  probe::Text message;
  message.set_text(content);
  return message;
}

Words from(const Words& words, size_t first) {
  return {words.begin() + static_cast<ptrdiff_t>(first), words.end()};
}

/// An id, "Guild:NAME" or "Scene:NAME".
ObjectId id_called(const Game& game, const std::string& word) {
  const auto parts = split(word, ":");
  if (parts.size() == 1) return std::get<ObjectId>(parse_value(word, Type::Object).or_throw());
  return parts[0] == "Scene" ? game.id_of_scene(parts[1]) : game.id_of(parts[0], parts[1]);
}

Object& object_called(Game& game, Object& self, const std::string& word) {
  if (word == "me") return self;
  Object* found = game.objects().find(id_called(game, word));
  if (!found) throw Refusal("there is no object {}", word);
  return *found;
}

/// The value after each column's name goes in that column.
void add_row(Object& object, const Words& words) {
  const Record record = object.record(words.at(2));
  std::vector<Cell> cells;
  for (size_t i = 4; i + 1 < words.size(); i += 2) cells.emplace_back(words[i], words[i + 1]);
  record.add_at(std::stoi(words.at(3)), cells);
}

void announce(Game& game, Object& player, const std::string& audience) {
  if (audience == "player") game.send(player, text(audience));
  if (audience == "view") game.send_to_view(player, text(audience));
  if (audience == "scene") game.send_to_scene(player.node().scene(), text(audience));
  if (audience == "realm") game.send_to_realm(text(audience));
}

/// A row of dogs from x = 300 on, which change at every tick until the player's Mood is "still".
void spawn_pack(Game& game, Object& player, int count) {
  for (int i = 0; i < count; ++i) {
    // Out of order, so that the order of spawning is not that of distance.
    const float east = static_cast<float>(i * 7 % count) / static_cast<float>(count) * 45;
    Object& dog = player.node().scene().spawn("Dog", {300 + east, 0, 0});
    game.every(50ms, dog, [&game, keeper = Handle(player)](Object& same) {
      const bool is_still = !keeper || keeper->get("Mood") == Value("still");
      same.set("Tricks", is_still ? -1 : static_cast<int64_t>(game.random()() >> 1));
    });
  }
}

/// Commands with ";" between them. The last one's answer is the answer.
std::string obey_each(Game& game, Object& self, const Words& words) {
  std::string answer;
  for (const auto command : std::views::split(words, std::string(";"))) {
    answer = obey(game, self, {command.begin(), command.end()});
  }
  return answer;
}

/// The rest of the words are for the target to obey. The caller hears how that went.
void reach(Game& game, Handle caller, const Words& words) {
  const auto tell = [&game, caller](const std::string& outcome) {
    if (caller) game.send(*caller, text(outcome));
  };
  const auto use = [&game, tell, order = from(words, 3)](Object& target, bool is_new = false) {
    tell((is_new ? "new " : "done ") + obey_each(game, target, order));
  };
  if (words[0] == "visit") return game.visit(id_called(game, words.at(2)), use, tell);
  if (words[0] == "open") return game.open("Guild", words.at(2), use, tell);

  probe::Command letter;
  for (const std::string& word : from(words, 3)) letter.add_words(word);
  game.mail(id_called(game, words.at(2)), letter);
}

/// The verbs that have no answer.
void act(Game& game, Object& self, Object& object, const Words& words) {
  const std::string& verb = words.at(0);
  if (verb == "refuse") throw Refusal("no");

  if (verb == "set") return object.set(words.at(2), words.at(3));
  if (verb == "add") return object.add({{}, words.at(2)}, std::stoll(words.at(3)));
  if (verb == "row") return add_row(object, words);
  if (verb == "give") return object.set_parent(&object_called(game, self, words.at(2)));
  if (verb == "destroy") return object.destroy();
  if (verb == "erase") return game.erase(object);
  if (verb == "announce") return announce(game, object, words.at(2));
  if (verb == "travel") return game.travel(object, words.at(2));
  if (verb == "instance") return game.travel(object, game.scenes().load_instance(words.at(2)));
  if (verb == "load") return game.load_scene(words.at(2));
  if (verb == "unload") return game.scenes().unload(object.node().scene());
  if (verb == "kick") return game.kick(object, words.at(2));
  if (verb == "mail" || verb == "visit" || verb == "open") return reach(game, object, words);
  if (verb == "pack") return spawn_pack(game, object, std::stoi(words.at(2)));
  if (verb == "dawdle") return std::this_thread::sleep_for(1ms * std::stoi(words.at(2)));
  if (verb != "every") throw Error("there is no verb {}", verb);
  game.every(1ms * std::stoi(words.at(2)), object,
             [&game, order = from(words, 3)](Object& same) { obey(game, same, order); });
}

/// Each command is a verb, the object, and then the verb's own words.
std::string obey(Game& game, Object& self, const Words& words) {
  const std::string& verb = words.at(0);
  Object& object = object_called(game, self, words.at(1));
  if (verb == "get") return to_string(object.get(words.at(2)));
  if (verb == "child") return to_string(object.add_child(words.at(2)).id());
  if (verb == "spawn") {
    return to_string(object.node().scene().spawn(words.at(2), object.get(builtin::position)).id());
  }
  if (verb == "process") return std::to_string(game.objects().next_id().high);
  if (verb == "each") return obey_each(game, object, from(words, 2));
  if (verb == "atomic")
    return game.transact([&] { return obey_each(game, object, from(words, 2)); });
  act(game, self, object, words);
  return "";
}

void install(Game& game) {
  game.handle<probe::Command>([&game](Object& player, const probe::Command& command) {
    return text(obey(game, player, {command.words().begin(), command.words().end()}));
  });
  game.on_mail<probe::Command>([&game](Object& recipient, const probe::Command& letter) {
    obey_each(game, recipient, {letter.words().begin(), letter.words().end()});
  });
  game.on_chat([](Object& /*player*/, std::string& line) {
    if (line == "rude") throw Refusal("mind your language");
  });
  game.on_drain([&game](Duration time_left) {
    for (const Object* player : game.players()) {
      if (player->node().scene().is_instance())
        game.send(*player, text(fmt::format("{} s left", time_left / 1s)));
    }
  });

  static const Property<int64_t> gold({}, "Gold");
  game.commands().add("bribe PLAYER AMOUNT", "Give gold", gm::Role::Admin, [](const GmCall& call) {
    call.object->add(gold, call.get<int64_t>("AMOUNT"), "bribe");
    return gm::Json{{"gold", call.object->get(gold)}};
  });
  game.observe(gold, [](Object& object, int64_t /*before*/, int64_t /*now*/, Reason reason) {
    if (reason == "bribe") object.add({{}, "Bribes"}, 1);
  });

  const auto count_in = [](const char* name) {
    return [counter = Property<int64_t>("Player", name)](Object& player) {
      if (player.has(counter)) player.add(counter, 1);
    };
  };
  game.on_create(count_in("Births"));
  game.on_leave(count_in("Departures"));
}

const RuleSet rules("probe", install);

}  // namespace
