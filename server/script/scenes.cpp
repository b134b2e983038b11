// Scenes, and what an object has while it is in one, as scripts see them.

#include "throng/script/host.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

int scene_name(lua_State* lua) {
  check_box<SceneBox>(lua, 1);
  push_text(lua, name_in(lua, 1));
  return 1;
}

int scene_is_loaded(lua_State* lua) {
  check_box<SceneBox>(lua, 1);
  lua_pushboolean(lua, game_of(lua).scenes().find(name_in(lua, 1)) != nullptr);
  return 1;
}

int scene_kind(lua_State* lua) {
  push_text(lua, scene_at(lua, 1).kind());
  return 1;
}

int scene_element(lua_State* lua) {
  push_element(lua, scene_at(lua, 1).element());
  return 1;
}

int scene_state(lua_State* lua) {
  push_object(lua, &scene_at(lua, 1).state());
  return 1;
}

int spawn(lua_State* lua) {
  push_object(lua, &scene_at(lua, 1).spawn(element_id_at(lua, 2), position_at(lua, 3),
                                           luaL_optstring(lua, 4, "")));
  return 1;
}

int add_to_scene(lua_State* lua) {
  scene_at(lua, 1).add(object_at(lua, 2));
  return 0;
}

int scene_objects(lua_State* lua) {
  push_objects(lua, scene_at(lua, 1).objects());
  return 1;
}

int scene_players(lua_State* lua) {
  push_objects(lua, game_of(lua).players_in(scene_at(lua, 1)));
  return 1;
}

int near(lua_State* lua) {
  push_objects(lua, scene_at(lua, 1).near(position_at(lua, 2),
                                          static_cast<float>(luaL_checknumber(lua, 3))));
  return 1;
}

int find_path(lua_State* lua) {
  const auto corners = scene_at(lua, 1).path(position_at(lua, 2), position_at(lua, 3));
  push_list(lua, corners, push_value);
  return 1;
}

int is_clear(lua_State* lua) {
  lua_pushboolean(lua, scene_at(lua, 1).is_clear(position_at(lua, 2), position_at(lua, 3)));
  return 1;
}

int find_named(lua_State* lua) {
  push_object(lua, scene_at(lua, 1).find(text_at(lua, 2)));
  return 1;
}

int find_tagged(lua_State* lua) {
  push_objects(lua, scene_at(lua, 1).tagged(text_at(lua, 2)));
  return 1;
}

int send_to_scene(lua_State* lua) {
  game_of(lua).send_to_scene(scene_at(lua, 1), Edition::of(lua).packet_at(2));
  return 0;
}

int unload(lua_State* lua) {
  game_of(lua).scenes().unload(scene_at(lua, 1));
  return 0;
}

Node& node_at(lua_State* lua) {
  return object_at(lua, 1).node();
}

int scene_of(lua_State* lua) {
  const Node* node = object_at(lua, 1).find_node();
  push_scene(lua, node ? &node->scene() : nullptr);
  return 1;
}

int node_name(lua_State* lua) {
  push_text(lua, node_at(lua).name());
  return 1;
}

template <auto Change>
int with_label(lua_State* lua) {
  (node_at(lua).*Change)(std::string(text_at(lua, 2)));
  return 0;
}

template <auto Change>
int with_viewer(lua_State* lua) {
  (node_at(lua).*Change)(object_at(lua, 2));
  return 0;
}

int has_tag(lua_State* lua) {
  lua_pushboolean(lua, node_at(lua).has_tag(text_at(lua, 2)));
  return 1;
}

int is_active(lua_State* lua) {
  lua_pushboolean(lua, node_at(lua).active());
  return 1;
}

int set_active(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TBOOLEAN);
  node_at(lua).set_active(lua_toboolean(lua, 2) != 0);
  return 0;
}

int world_position(lua_State* lua) {
  push_value(lua, Transform(object_at(lua, 1)).world_position());
  return 1;
}

int walk_to(lua_State* lua) {
  node_at(lua).walk_to(position_at(lua, 2), static_cast<float>(luaL_optnumber(lua, 3, 1)));
  return 0;
}

int stop_walking(lua_State* lua) {
  node_at(lua).stop_walking();
  return 0;
}

int is_walking(lua_State* lua) {
  lua_pushboolean(lua, node_at(lua).walking());
  return 1;
}

int component_of(lua_State* lua) {
  host_of(lua).push_component(Edition::of(lua), object_at(lua, 1), std::string(text_at(lua, 2)));
  return 1;
}

int add_component(lua_State* lua) {
  node_at(lua).add(text_at(lua, 2));
  return component_of(lua);
}

int send_to_player(lua_State* lua) {
  game_of(lua).send(object_at(lua, 1), Edition::of(lua).packet_at(2));
  return 0;
}

int send_to_view(lua_State* lua) {
  game_of(lua).send_to_view(object_at(lua, 1), Edition::of(lua).packet_at(2));
  return 0;
}

}  // namespace

Functions node_methods() {
  static constexpr auto methods = std::to_array<luaL_Reg>({
      {"scene", guarded<scene_of>},
      {"name", guarded<node_name>},
      {"set_name", guarded<with_label<&Node::set_name>>},
      {"tag", guarded<with_label<&Node::tag>>},
      {"untag", guarded<with_label<&Node::untag>>},
      {"has_tag", guarded<has_tag>},
      {"active", guarded<is_active>},
      {"set_active", guarded<set_active>},
      {"hide_from", guarded<with_viewer<&Node::hide_from>>},
      {"show_to", guarded<with_viewer<&Node::show_to>>},
      {"world_position", guarded<world_position>},
      {"walk_to", guarded<walk_to>},
      {"stop_walking", guarded<stop_walking>},
      {"walking", guarded<is_walking>},
      {"component", guarded<component_of>},
      {"add_component", guarded<add_component>},
      {"send", guarded<send_to_player>},
      {"send_to_view", guarded<send_to_view>},
  });
  return methods;
}

void open_scenes(lua_State* lua) {
  define_kind(lua, Kind::Scene,
              std::to_array<luaL_Reg>({{"__eq", guarded<compare_named<SceneBox>>},
                                       {"__tostring", guarded<scene_name>}}),
              std::to_array<luaL_Reg>({{"name", guarded<scene_name>},
                                       {"kind", guarded<scene_kind>},
                                       {"loaded", guarded<scene_is_loaded>},
                                       {"element", guarded<scene_element>},
                                       {"state", guarded<scene_state>},
                                       {"spawn", guarded<spawn>},
                                       {"add", guarded<add_to_scene>},
                                       {"objects", guarded<scene_objects>},
                                       {"players", guarded<scene_players>},
                                       {"near", guarded<near>},
                                       {"path", guarded<find_path>},
                                       {"is_clear", guarded<is_clear>},
                                       {"find", guarded<find_named>},
                                       {"tagged", guarded<find_tagged>},
                                       {"send", guarded<send_to_scene>},
                                       {"unload", guarded<unload>}}));
}

void push_scene(lua_State* lua, const Scene* scene) {
  scene ? push_named<SceneBox>(lua, scene->name()) : lua_pushnil(lua);
}

Scene& scene_at(lua_State* lua, int index) {
  check_box<SceneBox>(lua, index);
  const std::string_view name = name_in(lua, index);
  Host& host = host_of(lua);
  if (host.clearing && host.clearing->name() == name) return *host.clearing;

  Scene* scene = host.game().scenes().find(name);
  if (!scene) throw Error("the scene {} has been unloaded", name);
  return *scene;
}

}  // namespace throng::script
