// Carries data from one edition's Lua state to another's.

#include <cstring>

#include "throng/script/edition.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

constexpr int slots_for_copying = 16;

/// Works through a queue of tables, so that neither cycles nor depth matter.
class Copier {
 public:
  Copier(Edition& from, Edition& to) : from_(from), to_(to), old_(from.lua()), new_(to.lua()) {
    ensure(lua_checkstack(old_, slots_for_copying) != 0, "Lua's stack grows");
    luaL_checkstack(new_, slots_for_copying, nullptr);
    lua_newtable(old_);
    lua_newtable(new_);
    queue_ = lua_gettop(old_);
    copies_ = lua_gettop(new_);
  }
  Copier(const Copier&) = delete;
  ~Copier() { lua_settop(old_, queue_ - 1); }

  void push_copy(int index) {
    push_shallow(index);
    for (lua_Integer next = 1; next <= queued_; ++next) {
      lua_rawgeti(old_, queue_, next);
      lua_rawgetp(new_, copies_, lua_topointer(old_, -1));
      fill_table();
      lua_pop(old_, 1);
      lua_pop(new_, 1);
    }
    lua_remove(new_, copies_);
  }

 private:
  void fill_table() {
    for (lua_pushnil(old_); lua_next(old_, -2) != 0; lua_pop(old_, 1)) {
      push_shallow(-2);
      push_shallow(-1);
      lua_isnil(new_, -2) ? lua_pop(new_, 2) : lua_rawset(new_, -3);
    }
    if (lua_getmetatable(old_, -1) == 0) return;

    // A class that has a name takes the new code.
    from_.name_of(-1) ? push_namesake(-1) : push_shallow(-1);
    lua_istable(new_, -1) ? static_cast<void>(lua_setmetatable(new_, -2)) : lua_pop(new_, 1);
    lua_pop(old_, 1);
  }

  void push_shallow(int index) {
    switch (lua_type(old_, index)) {
      case LUA_TBOOLEAN: return lua_pushboolean(new_, lua_toboolean(old_, index));
      case LUA_TSTRING: return push_text(new_, text_at(old_, index));
      case LUA_TFUNCTION: return push_namesake(index);
      case LUA_TNUMBER:
        return lua_isinteger(old_, index) != 0 ? lua_pushinteger(new_, lua_tointeger(old_, index))
                                               : lua_pushnumber(new_, lua_tonumber(old_, index));
      case LUA_TTABLE:
      case LUA_TUSERDATA: return push_once(index);
      default: return lua_pushnil(new_);
    }
  }

  void push_namesake(int index) { to_.push_by_name(from_.name_of(index).value_or("")); }

  void push_once(int index) {
    const void* identity = lua_topointer(old_, index);
    if (lua_rawgetp(new_, copies_, identity) != LUA_TNIL) return;
    lua_pop(new_, 1);

    if (lua_istable(old_, index)) {
      lua_newtable(new_);
      lua_pushvalue(old_, index);
      lua_rawseti(old_, queue_, ++queued_);
    } else {
      push_userdata(index);
    }
    lua_pushvalue(new_, -1);
    lua_rawsetp(new_, copies_, identity);
  }

  void push_userdata(int index) {
    const auto* object = box_at<ObjectBox>(old_, index);
    if (object && object->handle) return push_object(new_, object->handle.get());

    const void* bytes = lua_touserdata(old_, index);
    const size_t size = lua_rawlen(old_, index);
    std::memcpy(lua_newuserdatauv(new_, size, 1), bytes, size);
    lua_rawgetp(new_, LUA_REGISTRYINDEX, metatable_key(*static_cast<const Kind*>(bytes)));
    lua_setmetatable(new_, -2);

    lua_getiuservalue(old_, index, 1);
    push_shallow(-1);
    lua_setiuservalue(new_, -2, 1);
    lua_pop(old_, 1);
  }

  Edition& from_;
  Edition& to_;
  lua_State* old_;
  lua_State* new_;
  int queue_;
  int copies_;
  lua_Integer queued_ = 0;
};

}  // namespace

void Edition::push_copy(Edition& from, int index) {
  if (&from == this) return lua_pushvalue(lua(), index);

  // Nothing protects the old state here, and a reload that has begun must not fail.
  index = lua_absindex(from.lua(), index);
  for (Vm* each : {&vm, &from.vm}) each->set_limits(Vm::Limits::None);
  Copier(from, *this).push_copy(index);
  for (Vm* each : {&vm, &from.vm}) each->set_limits(Vm::Limits::Usual);
}

}  // namespace throng::script
