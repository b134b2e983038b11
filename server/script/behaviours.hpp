#pragma once

#include "throng/script/host.hpp"

namespace throng::script {

/// The table on which a script's component or scene keeps its state, and whose methods it calls.
class Self {
 public:
  /// `types` is the list of definitions that has `name`.
  Self(std::shared_ptr<Host> host, std::string name,
       std::map<std::string, Ref> Definitions::* types)
      : host_(std::move(host)), name_(std::move(name)), types_(types) {}

  /// Makes the table, with one field.
  void create(const char* field, const std::function<void(lua_State*)>& push_field);

  /// Says whether it has such a method.
  bool call(const char* method, std::optional<Seconds> elapsed = {}) const;

  void push() const { table_->push(); }
  Host& host() const { return *host_; }
  const std::string& name() const { return name_; }

 private:
  std::shared_ptr<Host> host_;
  std::string name_;
  std::map<std::string, Ref> Definitions::* types_;
  std::unique_ptr<Host::Kept> table_;
};

class ScriptedComponent : public Component {
 public:
  ScriptedComponent(std::shared_ptr<Host> host, std::string name)
      : self(std::move(host), std::move(name), &Definitions::components) {}
  ~ScriptedComponent() override { unlist(); }

  void init() override;
  void update(Seconds elapsed) override;
  void clear() override;

  /// New code may have an `update` where the old had none.
  void on_reload();
  void set_asleep(bool asleep);

  Self self;

 private:
  void unlist();

  const Object* listed_for_ = nullptr;
  bool lacks_update_ = false;
};

class ScriptedScene : public Scene {
 public:
  ScriptedScene(std::shared_ptr<Host> host, std::string name)
      : self_(std::move(host), std::move(name), &Definitions::scene_types) {}

  void init() override;
  void update(Seconds elapsed) override;
  void clear() override;

 private:
  Self self_;
  std::weak_ptr<Edition> lacks_update_in_;
};

}  // namespace throng::script
