// The functions of `game` with which a script calls other rules.

#include "throng/script/host.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

Exposed::Argument argument_at(lua_State* lua, int index) {
  if (lua_isnil(lua, index)) return {};
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0;
  if (box_at<ObjectBox>(lua, index)) return &object_at(lua, index);

  // The function's own parameter converts it further.
  Field field;
  field.name = fmt::format("argument {}", index - 1);
  field.type = lua_type(lua, index) == LUA_TNUMBER ? Type::Float : Type::String;
  return value_at(lua, index, field);
}

int call_exposed(lua_State* lua) {
  std::vector<Exposed::Argument> arguments;
  for (int index = 2; index <= lua_gettop(lua); ++index)
    arguments.push_back(argument_at(lua, index));

  const Exposed::Argument outcome = game_of(lua).exposed().call(text_at(lua, 1), arguments);
  if (const auto* truth = std::get_if<bool>(&outcome)) lua_pushboolean(lua, *truth);
  if (const auto* value = std::get_if<Value>(&outcome)) push_value(lua, *value);
  if (const auto* object = std::get_if<Object*>(&outcome)) push_object(lua, *object);
  return std::holds_alternative<std::monostate>(outcome) ? 0 : 1;
}

int make_request(lua_State* lua) {
  const Edition& edition = Edition::of(lua);
  const Packet request = edition.packet_at(2);
  const Game::Handlers& handlers = game_of(lua).request_handlers();
  const auto handler = handlers.find(request.type);
  if (handler == handlers.end()) throw Error("no rule handles {}", request.type);
  const std::string reply = handler->second(object_at(lua, 1), request.body);

  const auto scripted = edition.definitions.requests.find(request.type);
  const bool is_scripted = scripted != edition.definitions.requests.end();
  const std::string reply_type =
      is_scripted ? scripted->second.reply_type : luaL_optstring(lua, 4, "");
  if (reply_type.empty()) return 0;
  edition.messages.push(lua, reply_type, reply);
  return 1;
}

}  // namespace

void add_calls(lua_State* lua) {
  add_functions(lua, std::to_array<luaL_Reg>(
                         {{"call", guarded<call_exposed>}, {"request", guarded<make_request>}}));
}

}  // namespace throng::script
