#include "throng/script/behaviours.hpp"

namespace throng::script {
namespace {

/// Null once it has been removed.
ScriptedComponent* component_at(lua_State* lua) {
  if (!lua_istable(lua, 1)) throw Error("expected a component; a method is called with a colon");
  lua_getfield(lua, 1, "object");
  lua_getfield(lua, 1, "__name");
  const auto& components = host_of(lua).components;
  const auto found =
      components.find({check_box<ObjectBox>(lua, -2).handle.get(), std::string(text_at(lua, -1))});
  return found == components.end() ? nullptr : found->second;
}

template <bool Asleep>
int set_asleep(lua_State* lua) {
  if (ScriptedComponent* component = component_at(lua)) component->set_asleep(Asleep);
  return 0;
}

int remove_component(lua_State* lua) {
  if (ScriptedComponent* component = component_at(lua)) component->node().remove(*component);
  return 0;
}

}  // namespace

Functions component_methods() {
  static constexpr auto methods = std::to_array<luaL_Reg>({{"sleep", guarded<set_asleep<true>>},
                                                           {"wake", guarded<set_asleep<false>>},
                                                           {"remove", guarded<remove_component>}});
  return methods;
}

void Self::create(const char* field, const std::function<void(lua_State*)>& push_field) {
  Edition& edition = host_->current();
  const auto& types = edition.definitions.*types_;
  if (!types.contains(name_)) throw Error("no script defines {}", name_);

  edition.vm.run([&] {
    lua_newtable(edition.lua());
    edition.push(types.at(name_));
    lua_setmetatable(edition.lua(), -2);
    push_field(edition.lua());
    lua_setfield(edition.lua(), -2, field);
    table_ = std::make_unique<Host::Kept>(host_, edition);
  });
}

bool Self::call(const char* method, std::optional<Seconds> elapsed) const {
  Edition& edition = host_->current();
  lua_State* lua = edition.lua();
  bool has_method = false;
  edition.vm.run([&] {
    if (!table_) return;
    table_->push();
    has_method = lua_getfield(lua, -1, method) == LUA_TFUNCTION;
    if (!has_method) return;

    lua_insert(lua, -2);
    if (elapsed) lua_pushnumber(lua, elapsed->count());
    edition.vm.call(elapsed ? 2 : 1, 0);
  });
  return has_method;
}

void ScriptedComponent::init() {
  auto& components = self.host().components;
  if (components.contains({&object(), self.name()})) {
    throw Error("it already has the component {}", self.name());
  }
  self.create("object", [&](lua_State* lua) { push_object(lua, &object()); });
  listed_for_ = &object();
  components[{listed_for_, self.name()}] = this;
  self.call("init");
}

void ScriptedComponent::update(Seconds elapsed) {
  lacks_update_ = !self.call("update", elapsed);
  if (lacks_update_) sleep();
}

void ScriptedComponent::clear() {
  unlist();
  self.call("clear");
}

void ScriptedComponent::on_reload() {
  if (lacks_update_) wake();
}

void ScriptedComponent::set_asleep(bool asleep) {
  lacks_update_ = false;
  asleep ? sleep() : wake();
}

void ScriptedComponent::unlist() {
  if (listed_for_) self.host().components.erase({std::exchange(listed_for_, nullptr), self.name()});
}

void ScriptedScene::init() {
  self_.create("scene", [&](lua_State* lua) { push_scene(lua, this); });
  self_.call("init");
}

/// Only a reload can give it an update that it has not got.
void ScriptedScene::update(Seconds elapsed) {
  Edition& edition = self_.host().current();
  if (lacks_update_in_.lock().get() == &edition) return;
  if (!self_.call("update", elapsed)) lacks_update_in_ = edition.weak_from_this();
}

void ScriptedScene::clear() {
  Host& host = self_.host();
  Scene* outer = std::exchange(host.clearing, this);
  scenes().guard().run(name(), nullptr, [&] { self_.call("clear"); });
  host.clearing = outer;
}

}  // namespace throng::script
