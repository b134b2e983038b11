#include "throng/script/binding.hpp"

namespace throng::script {

void push_metatable(lua_State* lua, Functions metamethods, Functions methods) {
  lua_newtable(lua);
  lua_pushboolean(lua, 0);
  lua_setfield(lua, -2, "__metatable");

  lua_newtable(lua);
  add_functions(lua, methods);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -3, "__index");
  for (const auto& [name, function] : metamethods) {
    lua_pushvalue(lua, -1);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -3, name);
  }
}

void define_kind(lua_State* lua, Kind kind, Functions metamethods, Functions methods) {
  push_metatable(lua, metamethods, methods);
  lua_pop(lua, 1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, metatable_key(kind));
}

}  // namespace throng::script
