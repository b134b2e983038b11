// The functions of `game` with which a running script looks and acts.

#include "throng/script/host.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

/// A function that is called back soon. It keeps its edition alive, should a reload come first.
class Callback {
 public:
  Callback(lua_State* lua, int index) : edition_(Edition::of(lua).shared_from_this()) {
    luaL_checktype(lua, index, LUA_TFUNCTION);
    function_ = edition_->keep(index);
  }
  Callback(const Callback&) = delete;
  ~Callback() {
    if (lua_checkstack(edition_->lua(), 2) == 0) return;
    luaL_unref(edition_->lua(), LUA_REGISTRYINDEX, static_cast<int>(function_));
  }

  template <class... Arguments>
  void operator()(const Arguments&... arguments) const {
    edition_->call(function_, arguments...);
  }

 private:
  std::shared_ptr<Edition> edition_;
  Ref function_{};
};

auto callback_at(lua_State* lua, int index) {
  return [callback = std::make_shared<Callback>(lua, index)](const auto&... arguments) {
    (*callback)(arguments...);
  };
}

Otherwise otherwise_at(lua_State* lua, int index) {
  return lua_isnoneornil(lua, index) ? Otherwise() : callback_at(lua, index);
}

int now(lua_State* lua) {
  lua_pushnumber(lua, Seconds(game_of(lua).now().time_since_epoch()).count());
  return 1;
}

/// An object that is the first argument, or whose component that is.
Object* owner_at(lua_State* lua, int index) {
  if (box_at<ObjectBox>(lua, index)) return &object_at(lua, index);
  if (!lua_istable(lua, index)) return nullptr;

  lua_pushliteral(lua, "object");
  lua_rawget(lua, index);
  Object* owner = box_at<ObjectBox>(lua, -1) ? &object_at(lua, -1) : nullptr;
  lua_pop(lua, 1);
  return owner;
}

template <bool Repeats>
int start_timer(lua_State* lua) {
  constexpr double longest_seconds = 1e9;
  Edition& edition = Edition::of(lua);
  Host& host = edition.host();
  const double seconds = luaL_checknumber(lua, 1);
  if (std::isnan(seconds) || seconds < 0 || seconds > longest_seconds)
    throw Error("{} is not a delay in seconds", seconds);
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  const auto name = edition.name_of(2);
  if (!name) {
    throw Error("a timer's function must be a global, or be in a global table, a module or a {}",
                "component, so that a reload can replace it; pass what it needs as arguments");
  }

  Object* owner = owner_at(lua, 3);
  const auto action = host.bind_by_name(edition, *name, 3);
  const auto delay = duration_cast<Duration>(Seconds(seconds));
  const auto owned = [action](Object& /*owner*/) { action(); };
  Game& game = host.game();
  const TimerId timer =
      owner ? (Repeats ? game.every(delay, *owner, owned) : game.after(delay, *owner, owned))
            : (Repeats ? game.every(delay, action) : game.after(delay, action));
  lua_pushinteger(lua, static_cast<lua_Integer>(timer));
  return 1;
}

int cancel_timer(lua_State* lua) {
  game_of(lua).cancel(static_cast<TimerId>(luaL_optinteger(lua, 1, 0)));
  return 0;
}

int transact(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TFUNCTION);
  game_of(lua).transact([&] { Edition::of(lua).vm.call(lua_gettop(lua) - 1, LUA_MULTRET); });
  return lua_gettop(lua);
}

int memory(lua_State* lua) {
  const Edition& edition = Edition::of(lua);
  if (&edition != &edition.host().current()) {
    throw Error("game.memory is out of reach of a callback from before the last reload");
  }
  edition.push_kept();
  luaL_getsubtable(lua, -1, "memory");
  return 1;
}

int find_object(lua_State* lua) {
  push_object(lua, lua_isnoneornil(lua, 1) ? nullptr : game_of(lua).objects().find(id_at(lua, 1)));
  return 1;
}

int find_element(lua_State* lua) {
  push_element(lua, Edition::of(lua).registry().find_element(text_at(lua, 1)));
  return 1;
}

int list_elements(lua_State* lua) {
  const Registry& registry = Edition::of(lua).registry();
  const auto elements = registry.elements_of(registry.class_named(text_at(lua, 1)).name());
  push_list(lua, elements, push_element);
  return 1;
}

int list_players(lua_State* lua) {
  push_objects(lua, game_of(lua).players());
  return 1;
}

int find_scene(lua_State* lua) {
  push_scene(lua, game_of(lua).scenes().find(text_at(lua, 1)));
  return 1;
}

int load_instance(lua_State* lua) {
  push_scene(lua, &game_of(lua).scenes().load_instance(element_id_at(lua, 1)));
  return 1;
}

int load_scene(lua_State* lua) {
  game_of(lua).load_scene(std::string(element_id_at(lua, 1)));
  return 0;
}

std::optional<Vector3> arrival_at(lua_State* lua, int index) {
  return lua_isnoneornil(lua, index) ? std::nullopt : std::optional(position_at(lua, index));
}

int travel_to_instance(lua_State* lua) {
  game_of(lua).travel_to_instance(object_at(lua, 1), std::string(element_id_at(lua, 2)),
                                  arrival_at(lua, 3));
  return 0;
}

int travel(lua_State* lua) {
  Object& player = object_at(lua, 1);
  const auto position = arrival_at(lua, 3);
  if (box_at<SceneBox>(lua, 2)) {
    game_of(lua).travel(player, scene_at(lua, 2), position);
  } else {
    game_of(lua).travel(player, std::string(element_id_at(lua, 2)), position);
  }
  return 0;
}

int kick(lua_State* lua) {
  game_of(lua).kick(object_at(lua, 1), std::string(text_at(lua, 2)));
  return 0;
}

int send_to_realm(lua_State* lua) {
  game_of(lua).send_to_realm(Edition::of(lua).packet_at(1));
  return 0;
}

int mail(lua_State* lua) {
  game_of(lua).mail(id_at(lua, 1), Edition::of(lua).packet_at(2));
  return 0;
}

int id_of_named(lua_State* lua) {
  push_value(lua, game_of(lua).id_of(text_at(lua, 1), text_at(lua, 2)));
  return 1;
}

int id_of_scene(lua_State* lua) {
  push_value(lua, game_of(lua).id_of_scene(element_id_at(lua, 1)));
  return 1;
}

int open_named(lua_State* lua) {
  game_of(lua).open(text_at(lua, 1), text_at(lua, 2), callback_at(lua, 3), otherwise_at(lua, 4));
  return 0;
}

int visit_stored(lua_State* lua) {
  game_of(lua).visit(id_at(lua, 1), callback_at(lua, 2), otherwise_at(lua, 3));
  return 0;
}

int find_character(lua_State* lua) {
  game_of(lua).find_character(text_at(lua, 1), callback_at(lua, 2), otherwise_at(lua, 3));
  return 0;
}

int erase_named(lua_State* lua) {
  game_of(lua).erase(object_at(lua, 1));
  return 0;
}

}  // namespace

void add_actions(lua_State* lua) {
  add_functions(lua, std::to_array<luaL_Reg>({
                         {"now", guarded<now>},
                         {"after", guarded<start_timer<false>>},
                         {"every", guarded<start_timer<true>>},
                         {"cancel", guarded<cancel_timer>},
                         {"transact", guarded<transact>},
                         {"memory", guarded<memory>},
                         {"object", guarded<find_object>},
                         {"element", guarded<find_element>},
                         {"elements", guarded<list_elements>},
                         {"players", guarded<list_players>},
                         {"scene", guarded<find_scene>},
                         {"load_instance", guarded<load_instance>},
                         {"load_scene", guarded<load_scene>},
                         {"travel", guarded<travel>},
                         {"travel_to_instance", guarded<travel_to_instance>},
                         {"kick", guarded<kick>},
                         {"send_to_realm", guarded<send_to_realm>},
                         {"mail", guarded<mail>},
                         {"id_of", guarded<id_of_named>},
                         {"id_of_scene", guarded<id_of_scene>},
                         {"open", guarded<open_named>},
                         {"visit", guarded<visit_stored>},
                         {"find_character", guarded<find_character>},
                         {"erase", guarded<erase_named>},
                     }));
}

}  // namespace throng::script
