#pragma once

#include <functional>
#include <map>

#include "throng/gm/command.hpp"
#include "throng/rules/game.hpp"

namespace throng {

/// One use of a GM command, on the game where its target is.
struct GmCall {
  bool has(std::string_view parameter) const { return arguments.contains(parameter); }

  // These two refuse the command if the argument is absent, or not of that type.

  const std::string& text(std::string_view parameter) const;
  template <class T>
  T get(std::string_view parameter) const {
    return std::get<T>(value(parameter, type_of(Value(T()))));
  }
  Value value(std::string_view parameter, Type type) const;

  Game& game;
  gm::Arguments arguments;
  std::string operator_name;
  Object* object = nullptr;  ///< For a command on a PLAYER or an OBJECT, online or not.
  Scene* scene = nullptr;    ///< For a command on a SCENE.
};

/// The console commands that a game carries out: Throng's own, and the rules'.
class GmCommands {
 public:
  /// It runs as a transaction, and its answer is given once what it changed is stored. What it
  /// throws is shown to the operator. A command without a target runs on every game.
  using Handler = std::function<gm::Json(const GmCall&)>;

  struct Entry {
    gm::Command command;
    Handler handler;
  };

  /// See gm::Command for `usage`.
  void add(std::string usage, std::string summary, gm::Role role, Handler handler);

  void remove(const std::string& name) { entries_.erase(name); }

  const std::map<std::string, Entry>& all() const { return entries_; }

 private:
  std::map<std::string, Entry> entries_;
};

}  // namespace throng
