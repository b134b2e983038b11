#include "throng/script/host.hpp"

#include "throng/script/behaviours.hpp"
#include "throng/script/handlers.hpp"
#include "throng/script/scripts.hpp"

namespace throng::script {

void install(Game& game) {
  std::make_shared<Host>(game)->start();
}

void check(const Registry& registry, Problems& problems) {
  try {
    const Edition edition(registry, 0);
  } catch (const Error& error) {
    for (const std::string_view line : split(error.what(), "\n")) problems.error({}, "{}", line);
  }
}

Host::Kept::Kept(std::shared_ptr<Host> host, Edition& from)
    : host_(std::move(host)), key_(++host_->last_key_) {
  Edition& current = host_->current();
  const auto store = [&, value = lua_gettop(from.lua())] {
    current.push_kept();
    current.push_copy(from, value);
    lua_rawseti(current.lua(), -2, key_);
    lua_pop(current.lua(), 1);
  };
  &from == &current ? store() : current.vm.run(store);
  lua_pop(from.lua(), 1);
}

Host::Kept::~Kept() {
  const Edition& current = host_->current();
  if (lua_checkstack(current.lua(), 2) == 0) return;
  current.push_kept();
  lua_pushnil(current.lua());
  lua_rawseti(current.lua(), -2, key_);
  lua_pop(current.lua(), 1);
}

void Host::Kept::push() const {
  const Edition& current = host_->current();
  current.push_kept();
  lua_rawgeti(current.lua(), -1, key_);
  lua_remove(current.lua(), -2);
}

void Host::start() {
  prepare(game_.registry())();
  add_hooks();
  run_hooks("on_start", nullptr);
}

template <class... Arguments>
void Host::run_hooks(const char* name, const Object* subject, const Arguments&... arguments) {
  for (auto [hook, end] = current_->definitions.hooks.equal_range(name); hook != end; ++hook) {
    game_.guard().run(name, subject,
                      [&, function = hook->second] { current_->call(function, arguments...); });
  }
}

void Host::add_hooks() {
  game_.before_reload(
      [self = shared_from_this()](const Registry& next) { return self->prepare(next); });
  game_.on_reload([this] { run_hooks("on_reload", nullptr); });
  game_.on_create([this](Object& player) { run_hooks("on_create", &player, player); });
  game_.on_enter([this](Object& player) { run_hooks("on_enter", &player, player); });
  game_.on_leave([this](Object& player) { run_hooks("on_leave", &player, player); });
  game_.on_drain(
      [this](Duration left) { run_hooks("on_drain", nullptr, Value(Seconds(left).count())); });

  game_.on_chat([this](Object& player, std::string& text) {
    lua_State* lua = current_->lua();
    for (auto [hook, end] = current_->definitions.hooks.equal_range("on_chat"); hook != end;
         ++hook) {
      current_->vm.run([&, function = hook->second] {
        current_->push(function);
        push_object(lua, &player);
        push_text(lua, text);
        current_->vm.call(2, 1);
        if (lua_type(lua, -1) == LUA_TSTRING) text = text_at(lua, -1);
      });
    }
  });
}

std::function<void()> Host::prepare(const Registry& registry) {
  const uint64_t seed = registry.scripts().empty() ? 0 : game_.random()();
  auto next = std::make_shared<Edition>(registry, seed);
  check_fits(*next);

  // This runs when what is returned is let go, whether or not that was called.
  const std::shared_ptr<void> tidy_up(
      nullptr, [self = shared_from_this()](void* /*none*/) { self->undefine_unused_types(); });
  define_types(next->definitions);
  return [this, next, tidy_up] { switch_to(next); };
}

void Host::check_fits(Edition& next) const {
  const Definitions none;
  const Definitions& now = current_ ? current_->definitions : none;
  const auto check_are_free = [](const auto& wanted, const auto& taken, const auto& own) {
    for (const auto& [name, definition] : wanted) {
      if (!taken.contains(name) || own.contains(name)) continue;
      throw Error("{}: {} is already handled in C++", definition.place, name);
    }
  };
  check_are_free(next.definitions.requests, game_.request_handlers(), now.requests);
  check_are_free(next.definitions.letters, game_.mail_handlers(), now.letters);
  check_are_free(next.definitions.commands, game_.commands().all(), now.commands);

  for (const auto types : {&Definitions::components, &Definitions::scene_types}) {
    for (const auto& [name, type] : now.*types) {
      if (!(next.definitions.*types).contains(name))
        throw Error("the scripts no longer define {}; restart to remove it", name);
    }
  }
  next.vm.run([&] {
    for (const auto& [name, timers] : awaited_functions_) {
      next.push_by_name(name);
      if (!lua_isfunction(next.lua(), -1))
        throw Error("the scripts no longer have {}, which a timer is waiting to call", name);
      lua_pop(next.lua(), 1);
    }
  });
}

/// Those of a reload that was dropped, which no script stands behind.
void Host::undefine_unused_types() {
  if (!current_) return;
  const Definitions& now = current_->definitions;
  for (const std::string& name : std::set(component_types_)) {
    if (now.components.contains(name)) continue;
    game_.scenes().undefine_component(name);
    component_types_.erase(name);
  }
  for (const std::string& name : std::set(scene_types_)) {
    if (now.scene_types.contains(name)) continue;
    game_.scenes().undefine_scene(name);
    scene_types_.erase(name);
  }
}

/// Before the switch, so that the new data can be checked against them.
void Host::define_types(const Definitions& next) {
  for (const auto& [name, type] : next.components) {
    if (component_types_.contains(name)) continue;
    game_.scenes().define_component<ScriptedComponent>(name, shared_from_this(), name);
    component_types_.insert(name);
  }
  for (const auto& [name, type] : next.scene_types) {
    if (scene_types_.contains(name)) continue;
    game_.scenes().define_scene<ScriptedScene>(name, shared_from_this(), name);
    scene_types_.insert(name);
  }
}

void Host::switch_to(std::shared_ptr<Edition> next) {
  next->start(*this);
  if (current_) {
    withdraw();
    next->vm.run([&] {
      current_->push_kept();
      next->push_copy(*current_, -1);
      lua_setfield(next->lua(), LUA_REGISTRYINDEX, kept_key);
      lua_pop(current_->lua(), 1);
    });
  }
  current_ = std::move(next);
  publish();
  for (const auto& [key, component] : components) component->on_reload();
}

void Host::withdraw() {
  for (const Subscription& subscription : std::exchange(subscriptions_, {})) subscription.cancel();
  const Definitions& old = current_->definitions;
  for (const auto& [type, handler] : old.requests) game_.request_handlers().erase(type);
  for (const auto& [type, handler] : old.letters) game_.mail_handlers().erase(type);
  for (const auto& [name, command] : old.commands) game_.commands().remove(name);
}

void Host::publish() {
  Edition& edition = *current_;
  const Definitions& all = edition.definitions;
  for (const auto& watch : all.watches) subscriptions_.push_back(observe(game_, edition, watch));
  for (const auto& [type, handler] : all.requests)
    game_.request_handlers()[type] = message_handler(edition, type, handler);
  for (const auto& [type, handler] : all.letters)
    game_.mail_handlers()[type] = message_handler(edition, type, handler);
  for (const auto& [name, command] : all.commands) {
    game_.commands().add(command.usage, command.summary, command.role,
                         command_handler(edition, command.function));
  }
}

std::function<void()> Host::bind_by_name(Edition& from, const std::string& name, int first) {
  struct Binding {
    Binding(std::shared_ptr<Host> owner, Edition& from, std::string function)
        : host(*owner), name(std::move(function)), arguments(std::move(owner), from) {
      ++host.awaited_functions_[name];
    }
    Binding(const Binding&) = delete;
    ~Binding() {
      if (--host.awaited_functions_[name] == 0) host.awaited_functions_.erase(name);
    }

    Host& host;
    std::string name;
    Kept arguments;
  };

  const int count = lua_gettop(from.lua()) - first + 1;
  lua_createtable(from.lua(), count, 0);
  for (int i = 0; i < count; ++i) {
    lua_pushvalue(from.lua(), first + i);
    lua_rawseti(from.lua(), -2, i + 1);
  }

  return [binding = std::make_shared<Binding>(shared_from_this(), from, name), count] {
    Edition& edition = binding->host.current();
    edition.vm.run([&] {
      luaL_checkstack(edition.lua(), count + LUA_MINSTACK, nullptr);
      binding->arguments.push();
      const int arguments = lua_gettop(edition.lua());
      edition.push_by_name(binding->name);
      if (!lua_isfunction(edition.lua(), -1))
        throw Error("the scripts no longer have {}", binding->name);
      for (int i = 1; i <= count; ++i) lua_rawgeti(edition.lua(), arguments, i);
      edition.vm.call(count, 0);
    });
  };
}

void Host::push_component(Edition& to, const Object& object, const std::string& name) {
  const auto found = components.find({&object, name});
  if (found == components.end() || &to != current_.get()) return lua_pushnil(to.lua());
  found->second->self.push();
}

}  // namespace throng::script
