#include "throng/script/edition.hpp"

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/script/host.hpp"
#include "throng/script/library.hpp"

namespace throng::script {
namespace {

/// Both from names to values and back.
constexpr const char* names_key = "throng.names";
constexpr const char* modules_key = "throng.modules";

std::string module_name(std::string path) {
  path.resize(path.size() - std::string_view(".lua").size());
  std::ranges::replace(path, '/', '.');
  return path;
}

}  // namespace

Edition::Edition(const Registry& registry, uint64_t seed)
    : messages(registry.scripts()), registry_(&registry) {
  *static_cast<Edition**>(lua_getextraspace(lua())) = this;
  for (const auto& [path, text] : registry.scripts()) {
    if (!has_ending(path, ".lua")) continue;
    const auto [known, is_new] = module_paths_.try_emplace(module_name(path), path);
    if (!is_new)
      throw Error("scripts/{} and scripts/{} are one module; rename one", known->second, path);
  }

  vm.run([&] {
    open_libraries(seed);
    for (const auto& [path, text] : registry.scripts()) {
      if (!has_ending(path, ".lua")) continue;
      push_module(module_name(path));
      lua_pop(lua(), 1);
    }
    give_names();
  });
}

void Edition::open_libraries(uint64_t seed) {
  for (const char* key : {names_key, modules_key, kept_key}) {
    lua_newtable(lua());
    lua_setfield(lua(), LUA_REGISTRYINDEX, key);
  }
  open_sandbox(lua(), seed);
  open_vectors(lua());
  open_objects(lua());
  open_records(lua());
  open_scenes(lua());

  lua_newtable(lua());
  add_definitions(lua());
  add_actions(lua());
  add_calls(lua());
  lua_setglobal(lua(), "game");
}

void Edition::start(Host& host) {
  host_ = &host;
  registry_ = &host.game().registry();
  vm.time_calls_by(host.game().script_time);
  vm.set_limits(Vm::Limits::Usual);
}

Host& Edition::host() const {
  if (host_) return *host_;
  throw Error("a script cannot act while it is being loaded; do this in game.on_start");
}

Ref Edition::keep(int index) const {
  lua_pushvalue(lua(), index);
  return Ref{luaL_ref(lua(), LUA_REGISTRYINDEX)};
}

void Edition::push_module(const std::string& name) {
  lua_getfield(lua(), LUA_REGISTRYINDEX, modules_key);
  const int known = lua_getfield(lua(), -1, name.c_str());
  if (known == LUA_TLIGHTUSERDATA) throw Error("{} ends up requiring itself", name);
  if (known != LUA_TNIL) return lua_remove(lua(), -2);
  lua_pop(lua(), 1);

  const ScriptFiles& files = registry_->scripts();
  const auto path = module_paths_.find(name);
  if (path == module_paths_.end()) {
    throw Error("there is no script {}.lua{}", name,
                did_you_mean(name + ".lua", files, [](const auto& file) { return file.first; }));
  }

  std::string_view text = files.at(path->second);
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const std::string chunk = "@scripts/" + path->second;
  if (luaL_loadbufferx(lua(), text.data(), text.size(), chunk.c_str(), "t") != LUA_OK)
    lua_error(lua());

  lua_pushlightuserdata(lua(), this);
  lua_setfield(lua(), -3, name.c_str());
  try {
    vm.call(0, 1);
  } catch (...) {
    // Or whoever requires it next would be told of a cycle, and not of its mistake.
    lua_getfield(lua(), LUA_REGISTRYINDEX, modules_key);
    lua_pushnil(lua());
    lua_setfield(lua(), -2, name.c_str());
    lua_pop(lua(), 1);
    throw;
  }
  if (lua_isnil(lua(), -1)) {
    lua_pop(lua(), 1);
    lua_pushboolean(lua(), 1);
  }
  lua_pushvalue(lua(), -1);
  lua_setfield(lua(), -3, name.c_str());
  lua_remove(lua(), -2);
}

Packet Edition::packet_at(int index) const {
  std::string type(text_at(lua(), index));
  std::string body = messages.encode(lua(), index + 1, type);
  return {std::move(type), std::move(body)};
}

void Edition::give_names() {
  const auto name_fields = [&](const std::string& prefix) {
    for (lua_pushnil(lua()); lua_next(lua(), -2) != 0; lua_pop(lua(), 1)) {
      if (lua_type(lua(), -2) != LUA_TSTRING || text_at(lua(), -2) == LUA_GNAME) continue;
      give_name(prefix + std::string(text_at(lua(), -2)), true);
    }
    lua_pop(lua(), 1);
  };
  lua_pushglobaltable(lua());
  name_fields("");
  lua_getfield(lua(), LUA_REGISTRYINDEX, modules_key);
  name_fields("module ");

  // Last, so that these are the names by which they go.
  for (const auto& [noun, types] : {std::pair("component ", &definitions.components),
                                    std::pair("scene type ", &definitions.scene_types)}) {
    for (const auto& [name, type] : *types) {
      push(type);
      give_name(noun + name, true);
      lua_pop(lua(), 1);
    }
  }
}

/// To the value on top.
void Edition::give_name(const std::string& name, bool with_fields) {
  const bool is_table = lua_istable(lua(), -1);
  if (!lua_isfunction(lua(), -1) && !(is_table && with_fields)) return;

  lua_getfield(lua(), LUA_REGISTRYINDEX, names_key);
  lua_pushvalue(lua(), -2);
  lua_setfield(lua(), -2, name.c_str());
  lua_pushvalue(lua(), -2);
  push_text(lua(), name);
  lua_rawset(lua(), -3);
  lua_pop(lua(), 1);
  if (!is_table) return;

  for (lua_pushnil(lua()); lua_next(lua(), -2) != 0; lua_pop(lua(), 1)) {
    if (lua_type(lua(), -2) != LUA_TSTRING) continue;
    give_name(fmt::format("{}.{}", name, text_at(lua(), -2)), false);
  }
}

std::optional<std::string> Edition::name_of(int index) const {
  lua_pushvalue(lua(), index);
  lua_getfield(lua(), LUA_REGISTRYINDEX, names_key);
  lua_insert(lua(), -2);
  std::optional<std::string> name;
  if (lua_rawget(lua(), -2) == LUA_TSTRING) name = text_at(lua(), -1);
  lua_pop(lua(), 2);
  return name;
}

void Edition::push_by_name(const std::string& name) const {
  lua_getfield(lua(), LUA_REGISTRYINDEX, names_key);
  lua_getfield(lua(), -1, name.c_str());
  lua_remove(lua(), -2);
}

void Edition::push_kept() const {
  lua_getfield(lua(), LUA_REGISTRYINDEX, kept_key);
}

}  // namespace throng::script
