#include "throng/core/text.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

float float_at(lua_State* lua, int index) {
  return static_cast<float>(luaL_checknumber(lua, index));
}

int return_vector(lua_State* lua, Vector3 value, bool is_flat) {
  push_box(lua, VectorBox{{}, value, is_flat});
  return 1;
}

Value value_in(const VectorBox& box) {
  if (box.is_flat) return Vector2{box.value.x, box.value.y};
  return box.value;
}

int make_vector(lua_State* lua) {
  const bool is_flat = lua_isnoneornil(lua, 3);
  return return_vector(lua, {float_at(lua, 1), float_at(lua, 2), is_flat ? 0 : float_at(lua, 3)},
                       is_flat);
}

int index_vector(lua_State* lua) {
  const VectorBox& box = check_box<VectorBox>(lua, 1);
  const std::string_view key = text_at(lua, 2);
  if (key == "x" || key == "y" || (key == "z" && !box.is_flat)) {
    lua_pushnumber(lua, components(box.value)[key[0] - 'x']);
  } else if (!push_method(lua)) {
    throw Error("a {} has no {}", to_string(type_of(value_in(box))), in_quotes(key));
  }
  return 1;
}

int change_vector(lua_State* /*lua*/) {
  throw Error("a vector cannot be changed; make a new one with vec");
}

template <int Sign>
int add_vectors(lua_State* lua) {
  const VectorBox& first = check_box<VectorBox>(lua, 1);
  const VectorBox& second = check_box<VectorBox>(lua, 2);
  if (first.is_flat != second.is_flat) throw Error("a vector2 and a vector3 cannot be combined");
  return return_vector(lua, first.value + second.value * Sign, first.is_flat);
}

int scale_vector(lua_State* lua, int vector, float factor) {
  const VectorBox& box = check_box<VectorBox>(lua, vector);
  return return_vector(lua, box.value * factor, box.is_flat);
}

int multiply_vector(lua_State* lua) {
  const int vector = lua_isuserdata(lua, 1) != 0 ? 1 : 2;
  return scale_vector(lua, vector, float_at(lua, 3 - vector));
}

int divide_vector(lua_State* lua) {
  return scale_vector(lua, 1, 1 / float_at(lua, 2));
}

int negate_vector(lua_State* lua) {
  return scale_vector(lua, 1, -1);
}

int compare_vectors(lua_State* lua) {
  const VectorBox* first = box_at<VectorBox>(lua, 1);
  const VectorBox* second = box_at<VectorBox>(lua, 2);
  lua_pushboolean(lua, first && second && value_in(*first) == value_in(*second));
  return 1;
}

int vector_text(lua_State* lua) {
  push_text(lua, to_string(value_in(check_box<VectorBox>(lua, 1))));
  return 1;
}

int vector_length(lua_State* lua) {
  lua_pushnumber(lua, length(check_box<VectorBox>(lua, 1).value));
  return 1;
}

}  // namespace

void open_vectors(lua_State* lua) {
  lua_register(lua, "vec", guarded<make_vector>);
  define_kind(lua, Kind::Vector,
              std::to_array<luaL_Reg>({{"__index", guarded<index_vector>},
                                       {"__newindex", guarded<change_vector>},
                                       {"__add", guarded<add_vectors<1>>},
                                       {"__sub", guarded<add_vectors<-1>>},
                                       {"__mul", guarded<multiply_vector>},
                                       {"__div", guarded<divide_vector>},
                                       {"__unm", guarded<negate_vector>},
                                       {"__eq", guarded<compare_vectors>},
                                       {"__tostring", guarded<vector_text>}}),
              std::to_array<luaL_Reg>({{"length", guarded<vector_length>}}));
}

void push_value(lua_State* lua, const Value& value) {
  std::visit(
      [&]<class T>(const T& held) {
        if constexpr (std::same_as<T, int64_t>) {
          lua_pushinteger(lua, held);
        } else if constexpr (std::same_as<T, double>) {
          lua_pushnumber(lua, held);
        } else if constexpr (std::same_as<T, std::string>) {
          push_text(lua, held);
        } else if constexpr (std::same_as<T, ObjectId>) {
          held ? push_text(lua, to_string(held)) : lua_pushnil(lua);
        } else if constexpr (std::same_as<T, Vector2>) {
          return_vector(lua, {held.x, held.y}, true);
        } else {
          return_vector(lua, held, false);
        }
      },
      value);
}

Value value_at(lua_State* lua, int index, const Field& field) {
  const int kind = lua_type(lua, index);
  if (kind == LUA_TNUMBER && field.type <= Type::Float) {
    if (lua_isinteger(lua, index) != 0) return int64_t{lua_tointeger(lua, index)};
    return lua_tonumber(lua, index);
  }
  if (field.type == Type::String && (kind == LUA_TSTRING || box_at<ElementBox>(lua, index))) {
    return std::string(element_id_at(lua, index));
  }
  if (kind == LUA_TNIL && has(field.flags, Flags::Ref)) return std::string();
  if (field.type == Type::Object) return kind == LUA_TNIL ? ObjectId() : id_at(lua, index);
  if (const auto* vector = box_at<VectorBox>(lua, index)) return value_in(*vector);
  throw Error("{} is {}, and cannot hold a {} value", field.name, to_string(field.type),
              luaL_typename(lua, index));
}

Vector3 position_at(lua_State* lua, int index) {
  const VectorBox& box = check_box<VectorBox>(lua, index);
  if (box.is_flat) throw Error("a position has x, y and z");
  return box.value;
}

ObjectId id_at(lua_State* lua, int index) {
  if (const auto* object = box_at<ObjectBox>(lua, index)) return object->id;
  return std::get<ObjectId>(parse_value(text_at(lua, index), Type::Object).or_throw());
}

}  // namespace throng::script
