#pragma once

#include <map>
#include <string>

#include "throng/world/gm_console.hpp"

namespace throng {

/// The realm's directory: which gates and games there are, which game runs each shared scene,
/// and where each player is. It stores none of that, and relearns it from them after a restart.
/// It also serves the GM console.
class WorldService : public Service, private Peers::Handler {
 public:
  /// `on_shutdown` hears that an operator has stopped the whole realm.
  WorldService(Host& host, const Settings& settings, const Stores& stores,
               std::function<void()> on_shutdown);

  void tick() override;
  bool ready() const override { return host_.now() >= places_from_; }
  void stop() override { exit_status_ = 0; }
  std::optional<int> exit_status() const override { return exit_status_; }

 private:
  struct Placement {
    LinkId game;
    Time confirmed;  ///< When it was assigned, or last reported by its game.
  };

  void on_joined(const Peer& peer) override;
  void on_message(const Peer& peer, const wire::ClusterMessage& message) override;
  void on_left(const Peer& peer) override;

  void pass_to(uint64_t game, const wire::ClusterMessage& message);
  void take_status(const Peer& peer, const wire::Status& status);
  void take_presence(const Peer& game, const wire::Presence& presence);
  void place(const Peer& asker, const std::string& scene);
  const Member* least_loaded_game() const;
  void pass_whisper(const Peer& from, const wire::ClusterMessage& message);
  void publish_directory();
  void read_maintenance();
  void shut_down();

  Host& host_;
  Peers peers_;
  Time places_from_;
  Members members_;
  Reloads reloads_{host_, peers_, members_};
  std::map<std::string, Placement> scenes_;
  std::map<std::string, LinkId> players_;  ///< By the key of the name.
  bool directory_changed_ = false;
  std::optional<std::string> maintenance_;  ///< Once it has been read.
  Time next_read_;
  std::function<void()> on_shutdown_;
  std::optional<Time> stops_at_;
  std::optional<int> exit_status_;
  GmConsole console_;
};

}  // namespace throng
