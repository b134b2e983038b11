#pragma once

#include <functional>
#include <map>

#include "throng/game/sessions.hpp"
#include "throng/rules/game.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// The sessions that are playing. It joins each one's client, character, viewer and stored row
/// when it enters, and parts them at the end of the tick in which it leaves. A player whose
/// connection is lost stays in its scene for a while, so that its client can resume.
class Players {
 public:
  /// Called once a player who is bound for another game's scene has been released.
  std::function<void(Session&, wire::Journey)> on_journey;

  Players(Peers& peers, Sessions& sessions, Keeper& keeper, Game& game, Replicator& replicator,
          Duration time_to_resume);

  size_t size() const { return by_id_.size(); }
  const std::map<ObjectId, std::shared_ptr<Session>>& all() const { return by_id_; }
  Session* session_of(ObjectId player) const;
  Session* session_named(const std::string& name_key) const;

  void admit(Session& session, const Keeper::Claimed& claimed, Scene& scene,
             const wire::Journey& journey);

  /// Gives the holder's player, as it stands, to another connection: unless the holder's login or
  /// its turn is the later one. The loser is dismissed.
  void take_over(Session& session, Session& holder, const wire::Journey& journey);

  // These two take a session at any stage, and may free it.

  void on_closed(Session& session);
  void dismiss(Session& session, wire::Problem reason);

  void transfer(Session& session, const Destination& destination);

  /// Sends the player to whichever game rebuilds its scene, or its home if it is in an instance.
  void hand_over(Session& session);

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

  void seat(Session& session, Object& player, const wire::Journey& journey);
  OwnerStream::Unsent unplug(Session& session);
  void leave(Session& session, std::optional<wire::Journey> journey);
  void follow(Session& session);
  void send_home(Session& session);
  void drop_overdue();
  void note_last_scene(Departure& departure, const Scene* scene);
  void release(Departure departure);

  Peers& peers_;
  Sessions& sessions_;
  Keeper& keeper_;
  Game& game_;
  Replicator& replicator_;
  Duration time_to_resume_;
  std::map<ObjectId, std::shared_ptr<Session>> by_id_;
  std::map<std::string, Session*> by_name_;
  std::vector<Departure> departures_;
  std::vector<ObjectId> to_follow_;  ///< Players that something other than their client has moved.
};

}  // namespace throng
