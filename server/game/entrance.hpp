#pragma once

#include <list>

#include "throng/game/players.hpp"
#include "throng/game/shared_scenes.hpp"

namespace throng {

/// Joins a session to its character. If a game owns the character, the session goes there and
/// takes it over as it stands. Otherwise the session goes to the game that runs its scene, which
/// claims it. It keeps trying for fifteen seconds, which outlasts the revoking of a dead game.
class Entrance {
 public:
  Entrance(Host& host, Peers& peers, Sessions& sessions, Keeper& keeper, Game& game,
           Players& players, SharedScenes& shared_scenes)
      : host_(host),
        peers_(peers),
        sessions_(sessions),
        keeper_(keeper),
        game_(game),
        players_(players),
        shared_scenes_(shared_scenes) {}

  void begin(Session& session, wire::Journey journey);
  void on_placed(const wire::Placement& placement);

  /// From now on, sessions whose characters are not in play here are sent to other games.
  void close() { closed_ = true; }

  void tick();

 private:
  struct Attempt {
    std::shared_ptr<Session> session;
    wire::Journey journey;
    Time began;
    Time next_step;
    bool seeks_scene = false;  ///< Waiting for world.
    bool claiming = false;     ///< Waiting for storage, which will call back.
    bool over = false;
  };

  void step(Attempt& attempt);
  bool awaits_revocation(Attempt& attempt);
  void redirect(Attempt& attempt, uint64_t game);
  void on_claimed(Attempt& attempt, const Keeper::Claimed& claimed);
  Scene* scene_for(wire::Journey& journey);
  void give_up(Attempt& attempt, const std::string& why);

  Host& host_;
  Peers& peers_;
  Sessions& sessions_;
  Keeper& keeper_;
  Game& game_;
  Players& players_;
  SharedScenes& shared_scenes_;
  std::list<Attempt> attempts_;
  bool closed_ = false;
};

}  // namespace throng
