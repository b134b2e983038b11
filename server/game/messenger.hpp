#pragma once

#include "throng/game/players.hpp"

namespace throng {

/// Carries events and chat to players, on this game and through world to the others.
class Messenger {
 public:
  Messenger(Peers& peers, Sessions& sessions, Game& game, Players& players, Replicator& replicator)
      : peers_(peers),
        sessions_(sessions),
        game_(game),
        players_(players),
        replicator_(replicator) {}

  // Each takes framed ServerMessages.

  void to_player(const Object& player, std::string_view frames);
  void to_scene(const Scene& scene, std::string_view frames);
  void to_realm(const std::string& frames);

  void say(Session& speaker, uint32_t request, const wire::Say& say, Time now);

  /// Takes a whisper, a whisper's result or a message to the realm from world.
  void on_relay(const wire::ClusterMessage& message);
  void on_world_lost();

 private:
  struct Asker {
    std::shared_ptr<Session> session;
    uint32_t request;
  };

  void whisper(Session& speaker, uint32_t request, const std::string& to, const std::string& line);
  void answer(const Asker& asker, wire::Reply reply);

  Peers& peers_;
  Sessions& sessions_;
  Game& game_;
  Players& players_;
  Replicator& replicator_;
  std::map<uint64_t, Asker> whispers_;
  uint64_t last_whisper_ = 0;
};

/// The frame that carries one of the game's events. `source` may be null.
std::string event_frame(const Packet& event, ObjectId source = {});

}  // namespace throng
