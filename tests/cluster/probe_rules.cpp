// Rules that let a test do by name whatever a game's rules could.

#include "throng/game/rules.hpp"

#include "probe.pb.h"

namespace {

using namespace throng;
using Words = std::vector<std::string>;
using Action = std::function<std::string(Game&, Object& player, const Words&)>;

probe::Text text(const std::string& content) {
  probe::Text message;
  message.set_text(content);
  return message;
}

Object& object_called(Game& game, Object& player, const std::string& id) {
  if (id == "me") return player;
  Object* found = game.objects().find(std::get<ObjectId>(parse_value(id, Type::Object).or_throw()));
  if (!found) throw Refusal("there is no object {}", id);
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

/// Each command is a verb, the object, and then the verb's own words.
std::string obey(Game& game, Object& player, const Words& words) {
  const std::string& verb = words.at(0);
  Object& object = object_called(game, player, words.at(1));
  if (verb == "get") return to_string(object.get(words.at(2)));
  if (verb == "child") return to_string(object.add_child(words.at(2)).id());
  if (verb == "spawn")
    return to_string(object.node().scene().spawn(words.at(2), object.get(builtin::position)).id());
  if (verb == "process")
    return to_string(Value(static_cast<int64_t>(game.objects().next_id().high)));

  if (verb == "set") object.set(words.at(2), words.at(3));
  if (verb == "row") add_row(object, words);
  if (verb == "give") object.set_parent(&object_called(game, player, words.at(2)));
  if (verb == "destroy") object.destroy();
  if (verb == "hide") object.node().hide_from(object_called(game, player, words.at(2)));
  if (verb == "announce") announce(game, object, words.at(2));
  if (verb == "travel") game.travel(object, words.at(2));
  if (verb == "instance") game.travel(object, game.scenes().load_instance(words.at(2)));
  if (verb == "unload") game.scenes().unload(object.node().scene());
  if (verb == "kick") game.kick(object, words.at(2));
  return "";
}

void install(Game& game) {
  game.handle<probe::Command>([&game](Object& player, const probe::Command& command) {
    return text(obey(game, player, {command.words().begin(), command.words().end()}));
  });
  game.on_chat([](Object& /*player*/, std::string& line) {
    if (line == "rude") throw Refusal("mind your language");
  });

  static const Property<int64_t> births("Player", "Births");
  game.on_create([](Object& player) {
    if (player.has(births)) player.add(births, 1);
  });
}

const RuleSet rules("probe", install);

}  // namespace
