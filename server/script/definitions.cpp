// The functions of `game` with which a script says, while it loads, what it handles.

#include "throng/core/spelling.hpp"
#include "throng/script/edition.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

Definitions& definitions_of(lua_State* lua) {
  Edition& edition = Edition::of(lua);
  if (!edition.is_loading())
    throw Error("this may be called only while the scripts are being loaded");
  return edition.definitions;
}

Ref function_at(lua_State* lua, int index) {
  luaL_checktype(lua, index, LUA_TFUNCTION);
  return Edition::of(lua).keep(index);
}

template <class Definition>
void define_once(std::map<std::string, Definition>& all, const std::string& name,
                 Definition definition) {
  if (!all.emplace(name, std::move(definition)).second) throw Error("{} is defined twice", name);
}

int observe(lua_State* lua) {
  Definitions& definitions = definitions_of(lua);
  const auto words = split(text_at(lua, 1), ".");
  if (words.size() != 2) throw Error("name a class and its member, as in \"Player.Level\"");

  const Class& type = Edition::of(lua).registry().class_named(words[0]);
  std::vector<std::string_view> names(type.member_count());
  for (uint32_t member = 0; member < names.size(); ++member)
    names[member] = type.member_name(member);
  if (!std::ranges::contains(names, words[1])) {
    throw Error("{} has no property or record {}{}", type.name(), in_quotes(words[1]),
                did_you_mean(words[1], names));
  }
  definitions.watches.push_back({type.name(), std::string(words[1]), function_at(lua, 2)});
  return 0;
}

/// A type, perhaps the type of the reply, and a function.
template <auto Handlers>
int handle(lua_State* lua) {
  const Edition& edition = Edition::of(lua);
  const bool has_reply = Handlers == &Definitions::requests && lua_type(lua, 2) == LUA_TSTRING;
  const int function = has_reply ? 3 : 2;
  const std::string type(text_at(lua, 1));
  Definitions::Handler handler{function_at(lua, function)};
  handler.place = edition.vm.place_of(function);
  edition.messages.check_type(type);
  if (has_reply) edition.messages.check_type(handler.reply_type = text_at(lua, 2));

  define_once(definitions_of(lua).*Handlers, type, std::move(handler));
  return 0;
}

int add_command(lua_State* lua) {
  Definitions::Command command{std::string(text_at(lua, 1)), std::string(text_at(lua, 2)),
                               gm::parse_role(text_at(lua, 3)).or_throw(), function_at(lua, 4)};
  command.place = Edition::of(lua).vm.place_of(4);
  const gm::Command parsed(command.usage, command.summary, command.role);
  define_once(definitions_of(lua).commands, parsed.name(), std::move(command));
  return 0;
}

/// Returns the table for its methods, which is the metatable of each `self`.
template <auto Types>
int add_type(lua_State* lua) {
  const std::string name(text_at(lua, 1));
  if (!is_identifier(name) || name.size() > longest_name) {
    throw Error("{} is not a name of letters, digits and underscores", in_quotes(name));
  }
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__index");
  push_text(lua, name);
  lua_setfield(lua, -2, "__name");
  if (Types == &Definitions::components) add_functions(lua, component_methods());

  define_once(definitions_of(lua).*Types, name, Edition::of(lua).keep(-1));
  return 1;
}

int add_hook(lua_State* lua) {
  definitions_of(lua).hooks.emplace(text_at(lua, lua_upvalueindex(1)), function_at(lua, 1));
  return 0;
}

}  // namespace

void add_definitions(lua_State* lua) {
  add_functions(
      lua, std::to_array<luaL_Reg>({{"observe", guarded<observe>},
                                    {"handle", guarded<handle<&Definitions::requests>>},
                                    {"on_mail", guarded<handle<&Definitions::letters>>},
                                    {"command", guarded<add_command>},
                                    {"component", guarded<add_type<&Definitions::components>>},
                                    {"scene_type", guarded<add_type<&Definitions::scene_types>>}}));
  for (const char* hook :
       {"on_start", "on_reload", "on_create", "on_enter", "on_leave", "on_chat", "on_drain"}) {
    lua_pushstring(lua, hook);
    lua_pushcclosure(lua, guarded<add_hook>, 1);
    lua_setfield(lua, -2, hook);
  }
}

}  // namespace throng::script
