#pragma once

#include "throng/game/lobby.hpp"
#include "throng/game/messenger.hpp"

namespace throng {

/// A game server: the rules' Game, joined to gates, world and the stores. Input is applied as it
/// arrives; each tick then updates, cuts a save batch and replicates.
class GameService : public Service, private Peers::Handler, private Outlet {
 public:
  /// `install` adds the rules.
  GameService(Host& host, const Settings& settings, const Stores& stores,
              std::shared_ptr<const Registry> registry, const std::function<void(Game&)>& install);

  Schedule schedule() const override;
  void tick() override;
  bool ready() const override { return peers_.has_world() && is_open(); }
  void stop() override;
  std::optional<int> exit_status() const override { return exit_status_; }

 private:
  void on_joined(const Peer& peer) override;
  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_left(const Peer& peer) override;

  void send(const Object& player, const Packet& event) override;
  void send_to_view(const Object& source, const Packet& event) override;
  void send_to_scene(const Scene& scene, const Packet& event) override;
  void send_to_realm(const Packet& event) override;
  void transfer(Object& player, const std::string& scene, std::optional<Vector3> position) override;
  void kick(Object& player, const std::string& reason) override;

  bool is_open() const { return has_connected_ && !stop_deadline_; }
  void open_session(LinkId gate, const wire::Open& open);
  void take_input(LinkId gate, const wire::Input& input);
  void take_from_player(Session& session, const wire::ClientMessage& message, Time now);
  void take_from_lobby(Session& session, const wire::ClientMessage& message);
  Session& playing_session(const Object& player) const;
  void report_to_world();
  void report_rule_failure(const std::string& text);
  void wind_down();

  Host& host_;
  const Settings& settings_;
  std::shared_ptr<const Registry> registry_;
  Peers peers_;
  Sessions sessions_{peers_};
  Game game_;
  Replicator replicator_{game_.scenes()};
  Keeper keeper_;
  Players players_{peers_, sessions_, keeper_, game_, replicator_};
  Entrance entrance_{host_, peers_, sessions_, keeper_, game_, players_};
  Messenger messenger_{peers_, sessions_, game_, players_, replicator_};
  Lobby lobby_;
  uint16_t port_ = 0;
  wire::ClientMessage received_;
  Allowance failure_reports_;
  uint64_t unreported_failures_ = 0;
  bool has_connected_ = false;
  bool retiring_ = false;
  std::optional<Time> stop_deadline_;
  std::optional<int> exit_status_;
};

}  // namespace throng
