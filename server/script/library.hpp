#pragma once

#include "throng/script/binding.hpp"

/// What scripts can use, in the order in which it is opened, and how each part's values are passed.
namespace throng::script {

/// The standard libraries without files, the system, or ways round the limits.
void open_sandbox(lua_State* lua, uint64_t seed);

void open_vectors(lua_State* lua);
void push_value(lua_State* lua, const Value& value);

/// Throws if the value is not of a kind that suits the field. Its range is for the field to check.
Value value_at(lua_State* lua, int index, const Field& field);
Vector3 position_at(lua_State* lua, int index);

/// An object, or its id as a string.
ObjectId id_at(lua_State* lua, int index);

void open_objects(lua_State* lua);

/// Nil for null.
void push_object(lua_State* lua, const Object* object);
void push_objects(lua_State* lua, const std::vector<Object*>& objects);
void push_element(lua_State* lua, const Element* element);

/// Throws if it is gone.
Object& object_at(lua_State* lua, int index);

/// An element, or its id.
std::string_view element_id_at(lua_State* lua, int index);

void open_records(lua_State* lua);
void push_change(lua_State* lua, const RecordChange& change);

void open_scenes(lua_State* lua);
void push_scene(lua_State* lua, const Scene* scene);
Scene& scene_at(lua_State* lua, int index);

/// The methods that an object has for its place in a scene.
Functions node_methods();

/// Into the table on top, which is `game`.
void add_definitions(lua_State* lua);
void add_actions(lua_State* lua);
void add_calls(lua_State* lua);

/// The methods that each component's `self` has.
Functions component_methods();

}  // namespace throng::script
