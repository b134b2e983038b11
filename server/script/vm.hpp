#pragma once

#include <map>

#include "throng/script/binding.hpp"

namespace throng::script {

/// A Lua state with limits on its memory and on the time of each call.
class Vm {
 public:
  Vm();
  Vm(const Vm&) = delete;
  ~Vm() { lua_close(lua_); }

  lua_State* lua() const { return lua_; }

  /// Everything that touches the state must be inside this, because even a push may fail. It leaves
  /// the stack as it was, and Lua's errors come out of it as an Error or a Refusal.
  template <class Body>
  void run(Body body) {
    protect([](void* context) { (*static_cast<Body*>(context))(); }, &body);
  }

  /// As lua_call.
  void call(int arguments, int results);

  /// "scripts/a.lua:7", where the function at that index begins.
  std::string place_of(int function) const;

  /// While loading there is more time, and while moving to a new state there is no limit at all.
  enum class Limits : uint8_t { Usual, Loading, None };
  void set_limits(Limits limits) { limits_ = limits; }

  /// The usual limit on a call, which must outlive this.
  void time_calls_by(const Duration& limit) { longest_call_ = &limit; }

 private:
  static void* allocate(void* self, void* block, size_t old_size, size_t size);
  static void check_time(lua_State* lua, lua_Debug* where);

  void protect(void (*body)(void*), void* context);
  [[noreturn]] void throw_error_on_top() const;

  Limits limits_ = Limits::Loading;
  const Duration* longest_call_ = nullptr;
  size_t bytes_ = 0;
  int depth_ = 0;
  std::optional<Duration> started_;  ///< In the thread's CPU time, once a call has run a while.
  bool has_overrun_ = false;
  std::map<const void*, Time> benched_;  ///< Functions that overran, and until when.
  lua_State* lua_;
};

}  // namespace throng::script
