#pragma once

#include "throng/game/cluster_outlet.hpp"
#include "throng/game/drain.hpp"
#include "throng/game/gm_desk.hpp"
#include "throng/game/reloader.hpp"
#include "throng/game/warden.hpp"

namespace throng {

/// A game server: the rules' Game, joined to gates, world and the stores. Input is applied as it
/// arrives; each tick then updates, cuts a save batch and replicates.
class GameService : public Service, private Peers::Handler {
 public:
  /// `install` adds the rules.
  GameService(Host& host, const Settings& settings, const Stores& stores, const LoadRegistry& load,
              const std::function<void(Game&)>& install);

  Schedule schedule() const override;
  void tick() override;
  bool ready() const override { return peers_.has_world() && is_open(); }
  void stop() override;
  std::optional<int> exit_status() const override { return exit_status_; }

  /// What the database and the other processes call this run of this game.
  uint64_t incarnation() const { return peers_.incarnation(); }

 private:
  void on_joined(const Peer& peer) override;
  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_left(const Peer& peer) override;
  void on_told_to_stop() override { stop(); }
  void on_shunned() override { shunned_ = true; }

  bool is_open() const { return has_connected_ && warden_.ready() && !drain_.begun(); }
  void connect_mail();
  void start_measuring();
  void limit_view(LinkId gate, const wire::ViewLimit& limit);
  void open_session(LinkId gate, const wire::Open& open);
  void take_input(LinkId gate, const wire::Input& input);
  void take_from_client(LinkId gate, uint64_t id, std::string_view frame, Time now);
  void take_from_player(Session& session, const wire::ClientMessage& message, Time now);
  void take_from_lobby(Session& session, const wire::ClientMessage& message);
  void report_status();
  void report_rule_failure(const std::string& text);
  void wind_down(Time emptied_at);
  void retire(int status);

  Host& host_;
  const Settings& settings_;
  std::unique_ptr<Registry> registry_;
  Peers peers_;
  Sessions sessions_{peers_, host_.metrics};
  ClusterOutlet outlet_{{&peers_, &game_, &replicator_, &keeper_, &players_, &shared_scenes_,
                         &residents_, &messenger_, &lobby_}};
  Game game_;
  Replicator replicator_{game_.scenes()};
  Keeper keeper_;
  Players players_{peers_, sessions_,   keeper_,
                   game_,  replicator_, std::chrono::seconds(settings_.resume_seconds)};
  SharedScenes shared_scenes_{host_, peers_, keeper_, game_};
  Residents residents_{host_, peers_, keeper_, game_};
  Entrance entrance_{host_, peers_, sessions_, keeper_, game_, players_, shared_scenes_};
  Drain drain_{host_, sessions_, game_, players_, entrance_, shared_scenes_, residents_};
  Messenger messenger_{peers_, sessions_, game_, players_, replicator_};
  GmDesk gm_desk_{peers_, keeper_, game_};
  Lobby lobby_;
  Warden warden_;
  Reloader reloader_;
  Metrics::Counter updates_ = host_.metrics.counter(
      "updates_total", "Changes of an object, once for each client that sees it.");
  uint16_t port_ = 0;
  wire::ClientMessage received_;
  Allowance failure_reports_;
  uint64_t unreported_failures_ = 0;
  bool has_connected_ = false;
  bool retiring_ = false;
  bool was_open_ = false;
  bool shunned_ = false;
  std::optional<int> exit_status_;
};

}  // namespace throng
