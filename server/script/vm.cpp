#include "throng/script/vm.hpp"

#include <cstdlib>
#include <ctime>

namespace throng::script {
namespace {

constexpr size_t most_bytes = size_t{256} << 20;
constexpr Duration longest_loading = 2s;
constexpr int instructions_between_checks = 1000;

/// So that a loop in the `update` of 10,000 objects stalls one tick, and not for 10,000 times over.
constexpr Duration bench_time = 5s;

/// Not the wall clock: a process that was paused must not blame its scripts.
Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

struct Job {
  void (*body)(void*);
  void* context;
  std::exception_ptr thrown;
};

int run_job(lua_State* lua) {
  Job& job = *static_cast<Job*>(lua_touserdata(lua, 1));
  try {
    job.body(job.context);
  } catch (const std::exception&) {
    job.thrown = std::current_exception();
  }
  return 0;
}

}  // namespace

Vm::Vm() : lua_(lua_newstate(allocate, this)) {
  ensure(lua_ != nullptr, "Lua makes a state");
  lua_sethook(lua_, check_time, LUA_MASKCOUNT, instructions_between_checks);
}

void* Vm::allocate(void* self, void* block, size_t old_size, size_t size) {
  Vm& vm = *static_cast<Vm*>(self);
  const size_t before = block ? old_size : 0;
  if (size == 0) {
    std::free(block);
    vm.bytes_ -= before;
    return nullptr;
  }

  const bool is_limited = size > before && vm.limits_ != Limits::None;
  if (is_limited && (size > most_bytes || vm.bytes_ - before + size > most_bytes)) return nullptr;
  void* moved = std::realloc(block, size);
  if (moved) vm.bytes_ += size - before;
  return moved;
}

void Vm::check_time(lua_State* lua, lua_Debug* /*where*/) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  Vm& vm = *static_cast<Vm*>(self);

  const Duration now = thread_time();
  const Duration limit = vm.limits_ == Limits::Usual ? *vm.longest_call_ : longest_loading;
  if (!vm.started_) vm.started_ = now;
  if (now - *vm.started_ < limit) return;

  // From here on every instruction fails, so no pcall can carry on.
  vm.has_overrun_ = true;
  lua_sethook(lua, check_time, LUA_MASKCOUNT, 1);
  luaL_where(lua, 0);
  lua_pushfstring(lua, "stopped after running for %d ms", static_cast<int>(limit / 1ms));
  lua_concat(lua, 2);
  lua_error(lua);
}

void Vm::protect(void (*body)(void*), void* context) {
  if (lua_checkstack(lua_, 3) == 0) throw Error("scripts have run out of memory");
  Job job{body, context};
  lua_pushcfunction(lua_, run_job);
  lua_pushlightuserdata(lua_, &job);

  ++depth_;
  const int status = lua_pcall(lua_, 1, 0, 0);
  if (--depth_ == 0) {
    started_.reset();
    if (std::exchange(has_overrun_, false)) {
      lua_sethook(lua_, check_time, LUA_MASKCOUNT, instructions_between_checks);
    }
  }
  if (status != LUA_OK) throw_error_on_top();
  if (job.thrown) std::rethrow_exception(job.thrown);
}

void Vm::call(int arguments, int results) {
  const int function = lua_gettop(lua_) - arguments;
  const void* identity = lua_topointer(lua_, function);
  if (const auto benched = benched_.find(identity); benched != benched_.end()) {
    if (Time::clock::now() < benched->second) {
      throw Error("{}: not called, because it overran just now", place_of(function));
    }
    benched_.erase(benched);
  }

  // A copy stays below, to be named in an error.
  lua_pushvalue(lua_, function);
  lua_insert(lua_, function);
  const bool had_overrun = has_overrun_;
  const int status = lua_pcall(lua_, arguments, results, 0);
  if (status == LUA_OK) return lua_remove(lua_, function);

  if (has_overrun_ && !had_overrun) benched_[identity] = Time::clock::now() + bench_time;
  if (status != LUA_ERRMEM) throw_error_on_top();
  throw Error("{}: scripts may use at most {} MiB", place_of(function), most_bytes >> 20);
}

std::string Vm::place_of(int function) const {
  lua_Debug about{};
  lua_pushvalue(lua_, function);
  lua_getinfo(lua_, ">S", &about);
  return fmt::format("{}:{}", &about.short_src[0], std::max(about.linedefined, 1));
}

void Vm::throw_error_on_top() const {
  const bool is_refusal = box_at<RefusalBox>(lua_, -1) != nullptr;
  std::string text = fmt::format("a script raised a {} as its error", luaL_typename(lua_, -1));
  if (is_refusal) text = name_in(lua_, -1);
  if (lua_type(lua_, -1) == LUA_TSTRING) text = text_at(lua_, -1);
  lua_pop(lua_, 1);

  if (is_refusal) throw Refusal("{}", text);
  throw Error("{}", text);
}

}  // namespace throng::script
