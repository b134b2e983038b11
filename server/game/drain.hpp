#pragma once

#include "throng/game/entrance.hpp"
#include "throng/game/residents.hpp"

namespace throng {

/// Empties a game that has been told to stop. Sessions move to other games without losing their
/// connections, and shared scenes are rebuilt there. Players in an instance may stay until a
/// deadline, because an instance cannot be rebuilt.
class Drain {
 public:
  Drain(Host& host, Sessions& sessions, Game& game, Players& players, Entrance& entrance,
        SharedScenes& shared_scenes, Residents& residents)
      : host_(host),
        sessions_(sessions),
        game_(game),
        players_(players),
        entrance_(entrance),
        shared_scenes_(shared_scenes),
        residents_(residents) {}

  void begin(Duration time_for_instances);
  bool begun() const { return deadline_.has_value(); }

  /// Since when there have been neither players nor scenes.
  std::optional<Time> emptied_at() const { return emptied_at_; }

  /// Call between a tick's update and Players::settle.
  void tick();

 private:
  bool may_stay(const Session& session) const;

  Host& host_;
  Sessions& sessions_;
  Game& game_;
  Players& players_;
  Entrance& entrance_;
  SharedScenes& shared_scenes_;
  Residents& residents_;
  std::optional<Time> deadline_;
  std::optional<Time> emptied_at_;
};

}  // namespace throng
