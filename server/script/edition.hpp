#pragma once

#include "throng/gm/command.hpp"
#include "throng/script/library.hpp"
#include "throng/script/messages.hpp"
#include "throng/script/vm.hpp"

namespace throng::script {

class Host;

/// A function or a table, in Lua's registry.
enum class Ref : int {};

/// What the scripts asked for while they loaded. None of it takes effect until the Host says so.
struct Definitions {
  struct Watch {
    std::string class_name;
    std::string member;
    Ref function;
  };

  struct Handler {
    Ref function;
    std::string reply_type;
    std::string place;
  };

  struct Command {
    std::string usage;
    std::string summary;
    gm::Role role;
    Ref function;
    std::string place;
  };

  std::vector<Watch> watches;
  std::map<std::string, Handler> requests;
  std::map<std::string, Handler> letters;
  std::map<std::string, Command> commands;
  std::map<std::string, Ref> components;
  std::map<std::string, Ref> scene_types;
  std::multimap<std::string, Ref> hooks;  ///< By "on_enter" and so on.
};

/// One version of the scripts, loaded into a Lua state of its own. Loading it changes nothing in
/// the game, which is what makes a reload all or nothing.
class Edition : public std::enable_shared_from_this<Edition> {
 public:
  /// Throws an Error that names the file and the line.
  Edition(const Registry& registry, uint64_t seed);

  static Edition& of(lua_State* lua) { return **static_cast<Edition**>(lua_getextraspace(lua)); }

  /// From now on its functions may act, and see the elements of the host's game.
  void start(Host& host);

  bool is_loading() const { return host_ == nullptr; }
  Host& host() const;
  const Registry& registry() const { return *registry_; }
  lua_State* lua() const { return vm.lua(); }

  /// Calls a function with objects, values and flags, and ignores what it returns.
  template <class... Arguments>
  void call(Ref function, const Arguments&... arguments) {
    vm.run([&] {
      push(function);
      (push_argument(arguments), ...);
      vm.call(sizeof...(arguments), 0);
    });
  }

  // The rest must be called inside `vm.run`.

  void push(Ref ref) const { lua_rawgeti(lua(), LUA_REGISTRYINDEX, static_cast<int>(ref)); }
  Ref keep(int index) const;

  /// What that script returned, after running it if need be. "npc.wolf" is npc/wolf.lua.
  void push_module(const std::string& name);

  /// From a type's name at that index, and a table after it.
  Packet packet_at(int index) const;

  // A global, a module, a component or a scene type has a name, and so has each function in one.
  // Names are how a timer or an object of the old edition finds its code in the new.

  std::optional<std::string> name_of(int index) const;

  /// Nil if there is no such name.
  void push_by_name(const std::string& name) const;

  /// The table that outlives a reload: `game.memory`, timers' arguments, and each `self`.
  void push_kept() const;

  /// Pushes a copy of a value in another edition. A function that has no name here becomes nil.
  void push_copy(Edition& from, int index);

  Vm vm;
  Messages messages;
  Definitions definitions;

 private:
  void push_argument(const Object& object) const { push_object(lua(), &object); }
  void push_argument(const Value& value) const { push_value(lua(), value); }
  void push_argument(const RecordChange& change) const { push_change(lua(), change); }
  void push_argument(Reason text) const { push_text(lua(), text); }
  void push_argument(const std::string& text) const { push_text(lua(), text); }
  void push_argument(std::same_as<bool> auto flag) const { lua_pushboolean(lua(), flag); }

  void open_libraries(uint64_t seed);
  void give_names();
  void give_name(const std::string& name, bool with_fields);

  const Registry* registry_;
  std::map<std::string, std::string> module_paths_;
  Host* host_ = nullptr;
};

/// Where the table that outlives a reload is, in Lua's registry.
inline constexpr const char* kept_key = "throng.kept";

}  // namespace throng::script
