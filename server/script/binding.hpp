#pragma once

#include <span>

#include <lua.hpp>

#include "throng/rules/game.hpp"

/// What every function that a script can call is written with.
namespace throng::script {

// The kinds of userdata. Each is plain data, so a copy of its bytes is as good as itself.

enum class Kind : uint8_t { Vector, Object, Element, Record, Row, Scene, Refusal };

template <Kind Value>
struct Tagged {
  static constexpr Kind tag = Value;
  Kind kind = Value;
};

struct VectorBox : Tagged<Kind::Vector> {
  static constexpr const char* noun = "a vector";
  Vector3 value;
  bool is_flat = false;  ///< A vector2.
};

struct ObjectBox : Tagged<Kind::Object> {
  static constexpr const char* noun = "an object";
  Handle handle;
  ObjectId id;
};

struct RecordBox : Tagged<Kind::Record> {
  static constexpr const char* noun = "a record";
  Handle owner;
  const RecordType* type = nullptr;
};

struct RowBox : Tagged<Kind::Row> {
  static constexpr const char* noun = "a row";
  RecordBox record;
  uint32_t number = 0;
};

// These three have a string as their user value: an id, a name, or what to tell the player.

struct ElementBox : Tagged<Kind::Element> {
  static constexpr const char* noun = "an element";
};
struct SceneBox : Tagged<Kind::Scene> {
  static constexpr const char* noun = "a scene";
};
struct RefusalBox : Tagged<Kind::Refusal> {
  static constexpr const char* noun = "a refusal";
};

/// Where a kind's metatable is in Lua's registry. An object has that of its class instead.
inline const void* metatable_key(Kind kind) {
  static constexpr std::array<char, 8> keys{};
  return &keys[static_cast<size_t>(kind)];
}

/// Null unless that value is a Box. Scripts can get hold of no userdata but these.
template <class Box>
Box* box_at(lua_State* lua, int index) {
  void* memory = lua_touserdata(lua, index);
  return memory && *static_cast<Kind*>(memory) == Box::tag ? static_cast<Box*>(memory) : nullptr;
}

template <class Box>
Box& check_box(lua_State* lua, int index) {
  Box* box = box_at<Box>(lua, index);
  if (!box) [[unlikely]] {
    throw Error("expected {}, not {}{}", Box::noun,
                lua_isuserdata(lua, index) != 0 ? "this kind of value" : luaL_typename(lua, index),
                index == 1 ? "; a method is called with a colon" : "");
  }
  return *box;
}

template <class Box>
void push_box(lua_State* lua, const Box& box, int user_values = 0) {
  new (lua_newuserdatauv(lua, sizeof box, user_values)) Box(box);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, metatable_key(Box::tag));
  lua_setmetatable(lua, -2);
}

inline void push_text(lua_State* lua, std::string_view text) {
  lua_pushlstring(lua, text.data(), text.size());
}

/// Good for as long as the value stays where it is.
inline std::string_view text_at(lua_State* lua, int index) {
  size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

template <class Box>
void push_named(lua_State* lua, std::string_view name) {
  push_box(lua, Box(), 1);
  push_text(lua, name);
  lua_setiuservalue(lua, -2, 1);
}

inline std::string_view name_in(lua_State* lua, int index) {
  lua_getiuservalue(lua, index, 1);
  const std::string_view name = text_at(lua, -1);
  lua_pop(lua, 1);
  return name;
}

/// The `__eq` of a Box that has a name.
template <class Box>
int compare_named(lua_State* lua) {
  const bool both_are = box_at<Box>(lua, 1) && box_at<Box>(lua, 2);
  lua_pushboolean(lua, both_are && name_in(lua, 1) == name_in(lua, 2));
  return 1;
}

template <class Items, class Push>
void push_list(lua_State* lua, const Items& items, Push push) {
  lua_createtable(lua, static_cast<int>(items.size()), 0);
  for (lua_Integer count = 0; const auto& item : items) {
    push(lua, item);
    lua_rawseti(lua, -2, ++count);
  }
}

/// Turns what `Function` throws into a Lua error, with the file and the line of its caller.
template <lua_CFunction Function>
int guarded(lua_State* lua) {
  try {
    return Function(lua);
  } catch (const Refusal& refusal) {
    push_named<RefusalBox>(lua, refusal.what());
  } catch (const std::exception& error) {
    luaL_where(lua, 1);
    lua_pushstring(lua, error.what());
    lua_concat(lua, 2);
  }
  return lua_error(lua);
}

using Functions = std::span<const luaL_Reg>;

/// Into the table on top.
inline void add_functions(lua_State* lua, Functions functions) {
  for (const auto& [name, function] : functions) {
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
  }
}

/// Pushes a metatable that scripts cannot read or replace. Its `__index` and `__newindex` have one
/// upvalue, a table of the `methods`, which is also left above it.
void push_metatable(lua_State* lua, Functions metamethods, Functions methods);

/// Inside such an `__index`: pushes the method that was asked for, and says whether there is one.
inline bool push_method(lua_State* lua) {
  lua_pushvalue(lua, 2);
  return lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL;
}

/// Makes the metatable for a kind.
void define_kind(lua_State* lua, Kind kind, Functions metamethods, Functions methods = {});

}  // namespace throng::script
