#pragma once

#include <functional>
#include <map>

#include "throng/game/game.hpp"
#include "throng/game/sessions.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// The sessions that are playing. It joins each one's client, character, viewer and stored row
/// when it enters, and parts them at the end of the tick in which it leaves.
class Players {
 public:
  /// Called once a player who is bound for another game's scene has been released.
  std::function<void(Session&, wire::Journey)> on_journey;

  Players(Peers& peers, Sessions& sessions, Keeper& keeper, Game& game, Replicator& replicator);

  size_t size() const { return by_id_.size(); }
  const std::map<ObjectId, std::shared_ptr<Session>>& all() const { return by_id_; }
  Session* session_of(ObjectId player) const;
  Session* session_named(const std::string& name_key) const;

  void admit(Session& session, const Keeper::Claimed& claimed, Scene& scene,
             const wire::Journey& journey);

  // These two take a session at any stage, and may free it.

  void on_closed(Session& session);
  void dismiss(Session& session, wire::Problem reason);

  void transfer(Session& session, const std::string& scene, std::optional<Vector3> position);

  /// Tells the client where its player really is, at the end of the tick.
  void correct(Session& session);

  /// Tells a world that has just been linked who is here.
  void announce_all();

  /// Call between a tick's update and its save.
  void settle();

 private:
  struct Departure {
    std::shared_ptr<Session> session;
    std::optional<wire::Journey> journey;
  };

  void leave(Session& session, std::optional<wire::Journey> journey);
  void follow(Session& session);
  void send_home(Session& session);
  void tell_scene(Session& session, const Scene& scene);
  void drop_backlogged();
  void release(Departure departure);

  Peers& peers_;
  Sessions& sessions_;
  Keeper& keeper_;
  Game& game_;
  Replicator& replicator_;
  std::map<ObjectId, std::shared_ptr<Session>> by_id_;
  std::map<std::string, Session*> by_name_;
  std::vector<Departure> departures_;
  std::vector<ObjectId> to_follow_;  ///< Players that something other than their client has moved.
};

}  // namespace throng
