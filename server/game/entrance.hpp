#pragma once

#include <list>

#include "throng/game/players.hpp"

namespace throng {

/// Takes a character from storage into a scene. It asks world which game runs the scene and
/// sends the session there, or else claims the character, asking any other holder to let go.
/// It keeps trying for fifteen seconds, which outlasts the revoking of a dead game.
class Entrance {
 public:
  Entrance(Host& host, Peers& peers, Sessions& sessions, Keeper& keeper, Game& game,
           Players& players)
      : host_(host),
        peers_(peers),
        sessions_(sessions),
        keeper_(keeper),
        game_(game),
        players_(players) {}

  void begin(Session& session, wire::Journey journey);
  void on_placed(const wire::Placement& placement);

  /// Makes this game let go of a character that somebody else is entering.
  void evict(ObjectId character);

  void tick();

 private:
  struct Attempt {
    std::shared_ptr<Session> session;
    wire::Journey journey;
    Time deadline;
    Time next_step;
    bool busy = false;  ///< Waiting for storage, which will call back.
    bool over = false;
  };

  void step(Attempt& attempt);
  void on_claimed(Attempt& attempt, const Keeper::Claimed& claimed);
  void give_up(Attempt& attempt, const std::string& why);

  Host& host_;
  Peers& peers_;
  Sessions& sessions_;
  Keeper& keeper_;
  Game& game_;
  Players& players_;
  std::list<Attempt> attempts_;
};

}  // namespace throng
