#pragma once

#include "throng/game/lobby.hpp"
#include "throng/game/messenger.hpp"
#include "throng/game/residents.hpp"

namespace throng {

/// Gives each thing that rules ask of the cluster to the part of the game server that does it.
class ClusterOutlet : public Outlet {
 public:
  struct Parts {
    Peers* peers;
    Game* game;
    Replicator* replicator;
    Keeper* keeper;
    Players* players;
    SharedScenes* shared_scenes;
    Residents* residents;
    Messenger* messenger;
    Lobby* lobby;
  };

  explicit ClusterOutlet(const Parts& parts) : parts_(parts) {}

  void send(const Object& player, const Packet& event) override;
  void send_to_view(const Object& source, const Packet& event) override;
  void send_to_scene(const Scene& scene, const Packet& event) override;
  void send_to_realm(const Packet& event) override;

  bool can_transfer() const override { return parts_.peers->has_world(); }
  void transfer(Object& player, const Destination& destination) override;
  void kick(Object& player, const std::string& reason) override;
  void load_scene(const std::string& scene) override { parts_.shared_scenes->want(scene); }

  bool in_outage() const override { return parts_.keeper->in_outage(); }
  bool can_mail() const override { return !parts_.keeper->mailroom().congested(); }
  void mail(ObjectId recipient, const Packet& letter) override;
  void visit(Visit visit) override { parts_.residents->visit(std::move(visit)); }
  void on_erased(ObjectId object) override { parts_.residents->let_go(object); }
  void find_character(const std::string& name, std::function<void(ObjectId)> found,
                      Otherwise otherwise) override;

 private:
  /// An event that follows a stored change waits for it, whoever's change it is.
  void hold_if_due(const Object& object);

  Parts parts_;
};

}  // namespace throng
