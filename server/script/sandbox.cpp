#include "throng/runtime/log.hpp"
#include "throng/script/edition.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

int print_to_log(lua_State* lua) {
  const int count = lua_gettop(lua);
  luaL_where(lua, 1);
  std::string line(text_at(lua, -1));
  for (int index = 1; index <= count; ++index) {
    luaL_tolstring(lua, index, nullptr);
    line.append(index > 1 ? " " : "").append(text_at(lua, -1));
    lua_pop(lua, 1);
  }
  log::info("{}", line);
  return 0;
}

/// Lua runs a finaliser with hooks off, where nothing could stop it.
int set_metatable_without_finaliser(lua_State* lua) {
  lua_settop(lua, 2);
  lua_pushliteral(lua, "__gc");
  if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) throw Error("__gc is not available");
  lua_settop(lua, 2);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, 2, 1);
  return 1;
}

int require_script(lua_State* lua) {
  Edition::of(lua).push_module(std::string(text_at(lua, 1)));
  return 1;
}

int refuse(lua_State* lua) {
  throw Refusal("{}", text_at(lua, 1));
}

int refusal_text(lua_State* lua) {
  push_text(lua, name_in(lua, 1));
  return 1;
}

}  // namespace

void open_sandbox(lua_State* lua, uint64_t seed) {
  for (const auto& [name, open] : std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                           {LUA_TABLIBNAME, luaopen_table},
                                                           {LUA_STRLIBNAME, luaopen_string},
                                                           {LUA_MATHLIBNAME, luaopen_math},
                                                           {LUA_UTF8LIBNAME, luaopen_utf8}})) {
    luaL_requiref(lua, name, open, 1);
    lua_pop(lua, 1);
  }

  // The handler of an xpcall also runs with hooks off, when the time limit is the error.
  lua_pushglobaltable(lua);
  for (const char* name : {"collectgarbage", "dofile", "load", "loadfile", "warn", "xpcall"}) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
  lua_getfield(lua, -1, "setmetatable");
  lua_pushcclosure(lua, guarded<set_metatable_without_finaliser>, 1);
  lua_setfield(lua, -2, "setmetatable");
  add_functions(lua, std::to_array<luaL_Reg>({{"print", guarded<print_to_log>},
                                              {"require", guarded<require_script>},
                                              {"refuse", guarded<refuse>}}));

  lua_getfield(lua, -1, LUA_MATHLIBNAME);
  lua_getfield(lua, -1, "randomseed");
  lua_pushinteger(lua, static_cast<lua_Integer>(seed));
  lua_call(lua, 1, 0);
  lua_pop(lua, 2);
  define_kind(lua, Kind::Refusal, std::to_array<luaL_Reg>({{"__tostring", refusal_text}}));
}

}  // namespace throng::script
