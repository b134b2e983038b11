#include "throng/script/handlers.hpp"

namespace throng::script {
namespace {

/// The value on top. A table with a first item is a list; other keys are sorted.
gm::Json json_of_top(lua_State* lua, int depth) {
  constexpr int deepest = 32;
  if (lua_isnil(lua, -1)) return nullptr;
  if (lua_isboolean(lua, -1)) return lua_toboolean(lua, -1) != 0;
  if (lua_isinteger(lua, -1) != 0) return lua_tointeger(lua, -1);
  if (lua_type(lua, -1) == LUA_TNUMBER) return lua_tonumber(lua, -1);

  const auto as_text = [&](int index) {
    luaL_tolstring(lua, index, nullptr);
    std::string text(text_at(lua, -1));
    lua_pop(lua, 1);
    return text;
  };
  if (!lua_istable(lua, -1)) return as_text(-1);
  if (depth == deepest) throw Error("an answer nests at most {} deep", deepest);
  luaL_checkstack(lua, 4, nullptr);

  gm::Json list = gm::Json::array();
  for (lua_Integer item = 1; lua_rawgeti(lua, -1, item) != LUA_TNIL; ++item, lua_pop(lua, 1)) {
    list.push_back(json_of_top(lua, depth + 1));
  }
  lua_pop(lua, 1);
  if (!list.empty()) return list;

  std::map<std::string, gm::Json> fields;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    fields[as_text(-2)] = json_of_top(lua, depth + 1);
  }
  return fields.empty() ? list : gm::Json(fields);
}

}  // namespace

Subscription observe(Game& game, Edition& edition, const Definitions::Watch& watch) {
  const Ref function = watch.function;
  const Field* property =
      game.registry().class_named(watch.class_name).properties().find(watch.member);
  if (!property) {
    return game.observe(RecordName(watch.class_name, watch.member),
                        [&edition, function](Object& object, const RecordChange& change) {
                          edition.call(function, object, change);
                        });
  }
  return with_type(property->type, [&]<class T>() {
    return game.observe(
        Property<T>(watch.class_name, watch.member),
        [&edition, function](Object& object, const T& before, const T& now, Reason reason) {
          edition.call(function, object, Value(before), Value(now), reason);
        });
  });
}

Game::RawHandler message_handler(Edition& edition, const std::string& type,
                                 const Definitions::Handler& handler) {
  return [&edition, type, &handler](Object& object, const std::string& body) {
    std::string reply;
    edition.vm.run([&] {
      edition.push(handler.function);
      push_object(edition.lua(), &object);
      edition.messages.push(edition.lua(), type, body);
      edition.vm.call(2, 1);
      if (handler.reply_type.empty()) return;
      try {
        reply = edition.messages.encode(edition.lua(), -1, handler.reply_type);
      } catch (const Error& error) {
        throw Error("{}: its reply: {}", handler.place, error.what());
      }
    });
    return reply;
  };
}

GmCommands::Handler command_handler(Edition& edition, Ref function) {
  return [&edition, function](const GmCall& call) {
    lua_State* lua = edition.lua();
    gm::Json answer;
    edition.vm.run([&] {
      edition.push(function);
      lua_newtable(lua);
      for (const auto& [parameter, text] : call.arguments) {
        push_text(lua, text);
        lua_setfield(lua, -2, parameter.c_str());
      }
      push_text(lua, call.operator_name);
      lua_setfield(lua, -2, "operator");
      push_object(lua, call.object);
      lua_setfield(lua, -2, "object");
      push_scene(lua, call.scene);
      lua_setfield(lua, -2, "scene");

      edition.vm.call(1, 1);
      answer = json_of_top(lua, 0);
    });
    return answer;
  };
}

}  // namespace throng::script
