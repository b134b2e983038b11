#pragma once

#include <set>

#include "throng/script/edition.hpp"

namespace throng::script {

class ScriptedComponent;

/// Joins the current edition of the scripts to a game, and outlasts each reload. The game's hooks
/// own it.
class Host : public std::enable_shared_from_this<Host> {
 public:
  /// A value in the table that outlives a reload, for as long as this lives.
  class Kept {
   public:
    /// Takes the value on top of that edition's stack.
    Kept(std::shared_ptr<Host> host, Edition& from);
    Kept(const Kept&) = delete;
    ~Kept();

    /// In the current edition.
    void push() const;

   private:
    std::shared_ptr<Host> host_;
    lua_Integer key_;
  };

  explicit Host(Game& game) : game_(game) {}

  /// Loads the first edition.
  void start();

  Game& game() const { return game_; }
  Edition& current() const { return *current_; }

  /// Calls the function of that name in whatever edition is then current, with the values from
  /// `first` to the top of the stack.
  std::function<void()> bind_by_name(Edition& from, const std::string& name, int first);

  /// The `self` of an object's component, or nil.
  void push_component(Edition& to, const Object& object, const std::string& name);

  /// The scripted components that have been initialised, by their objects and their names.
  std::map<std::pair<const Object*, std::string>, ScriptedComponent*> components;

  /// A scene that is in its `clear`, and so can no longer be found by name.
  Scene* clearing = nullptr;

 private:
  /// Loads and checks an edition, and returns what switches to it.
  std::function<void()> prepare(const Registry& registry);
  void check_fits(Edition& next) const;
  void undefine_unused_types();
  void define_types(const Definitions& next);
  void switch_to(std::shared_ptr<Edition> next);
  void withdraw();
  void publish();
  void add_hooks();

  template <class... Arguments>
  void run_hooks(const char* name, const Object* subject, const Arguments&... arguments);

  Game& game_;
  std::shared_ptr<Edition> current_;
  std::vector<Subscription> subscriptions_;
  std::set<std::string> component_types_;  ///< All that the game has been told of.
  std::set<std::string> scene_types_;
  std::map<std::string, size_t> awaited_functions_;  ///< How many timers are to call each.
  lua_Integer last_key_ = 0;
};

inline Host& host_of(lua_State* lua) {
  return Edition::of(lua).host();
}

inline Game& game_of(lua_State* lua) {
  return host_of(lua).game();
}

}  // namespace throng::script
