#include "throng/core/text.hpp"
#include "throng/game/gm_builtins.hpp"
#include "throng/gm/line.hpp"

namespace throng {
namespace {

using gm::Role;

gm::Json list_players(const GmCall& call, const Players& players) {
  gm::Json rows = gm::Json::array();
  for (const auto& [id, session] : players.all()) {
    if (call.has("SCENE") && session->scene_name != call.text("SCENE")) continue;
    rows.push_back({{"name", session->character.name()},
                    {"id", to_string(id)},
                    {"account", session->account},
                    {"scene", session->scene_name},
                    {"connected", session->open}});
  }
  return rows;
}

gm::Json list_scenes(const GmCall& call) {
  gm::Json rows = gm::Json::array();
  for (const Scene* scene : call.game.scenes().all()) {
    rows.push_back({{"name", scene->name()},
                    {"players", call.game.players_in(*scene).size()},
                    {"objects", scene->size()},
                    {"width", scene->shape().width}});
  }
  return rows;
}

gm::Json row_for(const Object& object) {
  const Node& node = object.node();
  gm::Json row;
  row["id"] = to_string(object.id());
  row["class"] = object.type().name();
  row["name"] =
      node.name().empty() && object.has(builtin::name) ? object.get(builtin::name) : node.name();
  row["position"] = to_string(Value(node.transform().position()));
  if (object.has(builtin::solid)) row["solid"] = to_string(Value(object.get(builtin::solid)));
  return row;
}

/// A list is made inside a tick, so a long one must be asked for.
gm::Json list_objects(const GmCall& call) {
  const int64_t most = call.has("COUNT") ? call.get<int64_t>("COUNT") : 2000;
  if (most < 1 || most > 20'000) throw Refusal("COUNT is from 1 to 20000");

  std::vector<Object*> roots = call.scene->objects();
  std::erase_if(roots, [](const Object* object) { return object->parent() != nullptr; });
  std::ranges::stable_partition(roots, &Object::pinned);

  gm::Json rows = gm::Json::array();
  for (const Object* object : roots | std::views::take(most)) rows.push_back(row_for(*object));
  if (std::ssize(roots) > most) rows.push_back({{"more", std::ssize(roots) - most}});
  return rows;
}

gm::Json teleport(const GmCall& call, Keeper& keeper) {
  Game& game = call.game;
  Object& player = *call.object;
  const std::string& scene = call.text("SCENE");
  const auto position =
      call.has("POSITION") ? std::optional(call.get<Vector3>("POSITION")) : std::nullopt;
  if (!player.pinned() || !player.is_a(game.registry().game().player_class)) {
    throw Refusal("only a character can be teleported; set Position instead");
  }
  if (game.is_player(player)) {
    game.travel(player, scene, position);
    return {};
  }
  game.scenes().check_can_load(scene);
  if (position) game.scenes().shape_of(scene).check_contains(*position, scene);
  // A stored scene also says that on_create has run.
  if (keeper.home_of(player).empty()) throw Refusal("that character has never played");
  if (position) player.set(builtin::position, *position, "travel");
  keeper.set_scene(player, scene, position ? scene : "");
  return {};
}

gm::Json spawn(const GmCall& call) {
  const Vector3 position =
      call.has("POSITION") ? call.get<Vector3>("POSITION") : call.scene->shape().entry;
  call.scene->shape().check_contains(position, call.scene->name());
  return {{"id", to_string(call.scene->spawn(call.text("PROTOTYPE"), position).id())}};
}

gm::Json kick(const GmCall& call) {
  if (!call.game.is_player(*call.object)) throw Refusal("{} is not online", call.text("PLAYER"));
  call.game.kick(*call.object, call.has("REASON") ? gm::checked_notice(call.text("REASON"))
                                                  : "a GM has disconnected you");
  return {};
}

}  // namespace

void add_place_commands(Game& game, Players& players, Keeper& keeper) {
  GmCommands& commands = game.commands();
  commands.add("players [SCENE]", "List who is online", Role::Viewer,
               [&players](const GmCall& call) { return list_players(call, players); });
  commands.add("scenes", "List the loaded scenes", Role::Viewer, list_scenes);
  commands.add("objects SCENE [COUNT]", "List what is in a scene", Role::Viewer, list_objects);
  commands.add("kick PLAYER [REASON...]", "Log a player out", Role::Moderator, kick);
  commands.add("teleport PLAYER SCENE [POSITION]", "Move a character, online or not",
               Role::Moderator, [&keeper](const GmCall& call) { return teleport(call, keeper); });
  commands.add("spawn SCENE PROTOTYPE [POSITION]", "Copy an element into a scene", Role::Admin,
               spawn);
  commands.add("destroy OBJECT", "Destroy a spawned object or a child", Role::Admin,
               [](const GmCall& call) {
                 if (call.object->pinned())
                   throw Refusal("a persistent object cannot be destroyed");
                 call.object->destroy();
                 return gm::Json();
               });
  commands.add("load KIND", "Have some game load a shared scene", Role::Admin,
               [](const GmCall& call) {
                 call.game.load_scene(call.text("KIND"));
                 return gm::Json();
               });
  commands.add("unload SCENE", "Unload a scene, and send its players home", Role::Admin,
               [](const GmCall& call) {
                 call.game.scenes().unload(*call.scene);
                 return gm::Json();
               });
}

}  // namespace throng
