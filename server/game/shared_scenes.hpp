#pragma once

#include <map>

#include "throng/rules/game.hpp"
#include "throng/runtime/peers.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// The shared scenes of this game. World says which game should run a scene, but a game loads one
/// only once it has claimed the scene's state. So whatever world believes, there is never a twin.
class SharedScenes {
 public:
  SharedScenes(Host& host, Peers& peers, Keeper& keeper, Game& game)
      : host_(host), peers_(peers), keeper_(keeper), game_(game) {}

  /// Asks world who runs the scene, unless that has just been asked.
  void ask(const std::string& scene);

  /// Keeps asking until some game has been given the scene.
  void want(const std::string& scene) { entries_[scene].wanted = true; }

  void on_placed(const wire::Placement& placement);

  /// From now on none is loaded, and world is asked to rebuild each that is unloaded.
  void close() { closed_ = true; }

  /// Call before the tick's save. It releases the state of each scene that has been unloaded.
  void tick();

 private:
  struct Entry {
    Object* state = nullptr;
    bool wanted = false;
    bool claiming = false;
    Time next_ask;
    Time next_claim;
    Time claim_until;
  };

  void claim(const std::string& scene, Entry& entry);
  void on_claimed(const std::string& scene, Entry& entry, const Keeper::Claimed& claimed);

  Host& host_;
  Peers& peers_;
  Keeper& keeper_;
  Game& game_;
  std::map<std::string, Entry> entries_;
  bool closed_ = false;
  log::Waiting waiting_{"a scene's state"};
};

}  // namespace throng
