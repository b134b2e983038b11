// Objects and elements, as scripts see them.

#include "throng/core/spelling.hpp"
#include "throng/script/host.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

constexpr const char* known_objects = "throng.objects";

[[noreturn]] void throw_no_member(const Class& type, std::string_view name) {
  std::string hint = did_you_mean(name, type.properties().fields(), &Field::name);
  if (hint.empty()) hint = did_you_mean(name, type.records(), &RecordType::name);
  throw Error("{} has no property, record or method {}{}", type.name(), in_quotes(name), hint);
}

const Element& element_at(lua_State* lua, int index) {
  check_box<ElementBox>(lua, index);
  return Edition::of(lua).registry().element(name_in(lua, index));
}

const Properties& properties_at(lua_State* lua, int index) {
  if (box_at<ElementBox>(lua, index)) return element_at(lua, index);
  return object_at(lua, index);
}

// The upvalue of the next two holds the methods, and the number of each of the class's members.

int index_object(lua_State* lua) {
  lua_pushvalue(lua, 2);
  const int found = lua_rawget(lua, lua_upvalueindex(1));
  if (found == LUA_TFUNCTION) return 1;

  const Object& object = object_at(lua, 1);
  if (found == LUA_TNIL) throw_no_member(object.type(), text_at(lua, 2));
  const auto member = static_cast<uint32_t>(lua_tointeger(lua, -1));
  if (const Field* property = object.type().property_at(member)) {
    push_value(lua, object.slots().value(*property));
  } else {
    push_box(lua, RecordBox{{}, object, &object.type().record_at(member)});
  }
  return 1;
}

int assign_to_object(lua_State* lua) {
  Object& object = object_at(lua, 1);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNUMBER)
    throw_no_member(object.type(), text_at(lua, 2));

  const Field* property = object.type().property_at(lua_tointeger(lua, -1));
  if (!property) throw Error("{} is a record; change its rows", text_at(lua, 2));
  object.set(*property, value_at(lua, 3, *property));
  return 0;
}

int object_text(lua_State* lua) {
  const ObjectBox& box = check_box<ObjectBox>(lua, 1);
  push_text(lua, box.handle ? box.handle->describe() : to_string(box.id));
  return 1;
}

int index_element(lua_State* lua) {
  const Element& element = element_at(lua, 1);
  const std::string_view name = text_at(lua, 2);
  if (const Field* property = element.type().properties().find(name)) {
    push_value(lua, element.slots().value(*property));
  } else if (!push_method(lua)) {
    throw_no_member(element.type(), name);
  }
  return 1;
}

int assign_to_element(lua_State* lua) {
  throw Error("{} is an element, which rules cannot change", name_in(lua, 1));
}

int get_id(lua_State* lua) {
  const auto* object = box_at<ObjectBox>(lua, 1);
  push_text(lua, object ? to_string(object->id) : element_at(lua, 1).id());
  return 1;
}

int get_class(lua_State* lua) {
  push_text(lua, properties_at(lua, 1).type().name());
  return 1;
}

int is_a(lua_State* lua) {
  const Class& wanted = Edition::of(lua).registry().class_named(text_at(lua, 2));
  lua_pushboolean(lua, properties_at(lua, 1).is_a(wanted.name()));
  return 1;
}

int has_member(lua_State* lua) {
  const Class& type = properties_at(lua, 1).type();
  lua_pushboolean(lua,
                  type.properties().find(text_at(lua, 2)) || type.find_record(text_at(lua, 2)));
  return 1;
}

int follow(lua_State* lua) {
  const Properties& holder = properties_at(lua, 1);
  const Field& field = holder.type().properties().at(text_at(lua, 2));
  if (field.type != Type::String) throw Error("{} is not a Ref", field.name);
  push_element(lua, follow_ref(holder.slots(), field));
  return 1;
}

int set_with_reason(lua_State* lua) {
  Object& object = object_at(lua, 1);
  const Field& field = object.type().properties().at(text_at(lua, 2));
  object.set(field, value_at(lua, 3, field), luaL_optstring(lua, 4, ""));
  return 0;
}

int add_amount(lua_State* lua) {
  Object& object = object_at(lua, 1);
  const Field& field = object.type().properties().at(text_at(lua, 2));
  if (field.type != Type::Int) throw Error("{} is not an int", field.name);
  object.add(Property<int64_t>({}, field.name), luaL_checkinteger(lua, 3),
             luaL_optstring(lua, 4, ""));
  return 0;
}

int is_alive(lua_State* lua) {
  lua_pushboolean(lua, static_cast<bool>(check_box<ObjectBox>(lua, 1).handle));
  return 1;
}

int is_player(lua_State* lua) {
  lua_pushboolean(lua, game_of(lua).is_player(object_at(lua, 1)));
  return 1;
}

int destroy(lua_State* lua) {
  object_at(lua, 1).destroy();
  return 0;
}

int get_prototype(lua_State* lua) {
  push_element(lua, object_at(lua, 1).prototype());
  return 1;
}

int get_parent(lua_State* lua) {
  push_object(lua, object_at(lua, 1).parent());
  return 1;
}

int get_children(lua_State* lua) {
  push_objects(lua, object_at(lua, 1).children());
  return 1;
}

int add_child(lua_State* lua) {
  push_object(lua, &object_at(lua, 1).add_child(element_id_at(lua, 2)));
  return 1;
}

int set_parent(lua_State* lua) {
  object_at(lua, 1).set_parent(lua_isnoneornil(lua, 2) ? nullptr : &object_at(lua, 2));
  return 0;
}

constexpr auto shared_methods = std::to_array<luaL_Reg>({{"id", guarded<get_id>},
                                                         {"class", guarded<get_class>},
                                                         {"is_a", guarded<is_a>},
                                                         {"has", guarded<has_member>},
                                                         {"ref", guarded<follow>}});

constexpr auto object_methods = std::to_array<luaL_Reg>({{"set", guarded<set_with_reason>},
                                                         {"add", guarded<add_amount>},
                                                         {"alive", guarded<is_alive>},
                                                         {"is_player", guarded<is_player>},
                                                         {"destroy", guarded<destroy>},
                                                         {"prototype", guarded<get_prototype>},
                                                         {"parent", guarded<get_parent>},
                                                         {"children", guarded<get_children>},
                                                         {"add_child", guarded<add_child>},
                                                         {"set_parent", guarded<set_parent>}});

constexpr auto object_metamethods =
    std::to_array<luaL_Reg>({{"__index", guarded<index_object>},
                             {"__newindex", guarded<assign_to_object>},
                             {"__tostring", guarded<object_text>}});

void push_class_metatable(lua_State* lua, const Class& type) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &type) != LUA_TNIL) return;
  lua_pop(lua, 1);

  push_metatable(lua, object_metamethods, shared_methods);
  add_functions(lua, object_methods);
  add_functions(lua, node_methods());
  for (uint32_t member = 0; member < type.member_count(); ++member) {
    lua_pushinteger(lua, member);
    lua_setfield(lua, -2, type.member_name(member).c_str());
  }
  lua_pop(lua, 1);
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &type);
}

}  // namespace

void open_objects(lua_State* lua) {
  define_kind(lua, Kind::Element,
              std::to_array<luaL_Reg>({{"__index", guarded<index_element>},
                                       {"__newindex", guarded<assign_to_element>},
                                       {"__eq", guarded<compare_named<ElementBox>>},
                                       {"__tostring", guarded<get_id>}}),
              shared_methods);

  // For one that was gone before a reload, whose class is no longer known.
  define_kind(lua, Kind::Object, object_metamethods,
              std::to_array<luaL_Reg>({{"id", guarded<get_id>}, {"alive", guarded<is_alive>}}));

  // An object has one userdata for as long as scripts hold it, so it can be a key.
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushliteral(lua, "v");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
  lua_setfield(lua, LUA_REGISTRYINDEX, known_objects);
}

void push_object(lua_State* lua, const Object* object) {
  if (!object) return lua_pushnil(lua);

  lua_getfield(lua, LUA_REGISTRYINDEX, known_objects);
  lua_rawgeti(lua, -1, object->index());
  const auto* known = box_at<ObjectBox>(lua, -1);
  if (!known || known->handle != Handle(*object)) {
    lua_pop(lua, 1);
    new (lua_newuserdatauv(lua, sizeof(ObjectBox), 0)) ObjectBox{{}, *object, object->id()};
    push_class_metatable(lua, object->type());
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, object->index());
  }
  lua_remove(lua, -2);
}

void push_objects(lua_State* lua, const std::vector<Object*>& objects) {
  push_list(lua, objects, push_object);
}

void push_element(lua_State* lua, const Element* element) {
  element ? push_named<ElementBox>(lua, element->id()) : lua_pushnil(lua);
}

Object& object_at(lua_State* lua, int index) {
  const ObjectBox& box = check_box<ObjectBox>(lua, index);
  Object* object = box.handle.get();
  if (!object)
    throw Error("the object {} has been destroyed, or has left this game", to_string(box.id));
  return *object;
}

std::string_view element_id_at(lua_State* lua, int index) {
  return box_at<ElementBox>(lua, index) ? name_in(lua, index) : text_at(lua, index);
}

}  // namespace throng::script
