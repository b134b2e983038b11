#pragma once

#include "throng/game/rules.hpp"

namespace throng {

/// A game's data and rules, C++ and Lua, with no cluster around them: for unit tests. Every scene
/// is here, time passes only when told to, and nothing is stored.
class TestGame : private Outlet {
 public:
  /// An event, as it was sent. `to` is the player, the object seen, or null for a scene or a realm.
  struct Sent {
    ObjectId to;
    Packet packet;
  };

  /// Throws an Error if the data or the scripts have a mistake.
  explicit TestGame(std::filesystem::path data, const ScriptFiles& more_scripts = {});

  Game& game() { return game_; }

  /// A new character, in the start scene.
  Object& add_player(const std::string& name);
  void remove_player(Object& player);

  /// Runs ticks of 50 ms.
  void pass(Duration duration);

  /// Sends a request as that player would.
  template <class Request>
  Game::Answer call(Object& player, const Request& request) {
    return game_.call(player, Packet::of(request));
  }

  /// Reads the elements and the scripts again. Throws an Error, having changed nothing, if it
  /// cannot.
  void reload();

  std::vector<Sent> sent;
  std::vector<std::string> failures;  ///< Of rules, as they would be logged.

 private:
  void send(const Object& player, const Packet& event) override {
    sent.push_back({player.id(), event});
  }
  void send_to_view(const Object& source, const Packet& event) override { send(source, event); }
  void send_to_scene(const Scene& /*scene*/, const Packet& event) override { send_to_realm(event); }
  void send_to_realm(const Packet& event) override { sent.push_back({{}, event}); }
  bool can_transfer() const override { return true; }
  void transfer(Object& player, const Destination& destination) override;
  void kick(Object& player, const std::string& reason) override;
  void load_scene(const std::string& scene) override;
  bool in_outage() const override { return false; }
  bool can_mail() const override { return true; }
  void mail(ObjectId recipient, const Packet& letter) override {
    letters_.push_back({recipient, letter});
  }
  void visit(Visit visit) override;
  void on_erased(ObjectId /*object*/) override {}
  void find_character(const std::string& name, std::function<void(ObjectId)> found,
                      Otherwise otherwise) override;

  Scene& shared_scene(const std::string& name);
  void tick();
  void follow(Object& player);

  std::filesystem::path data_;
  ScriptFiles more_scripts_;
  std::unique_ptr<Registry> registry_;
  Game game_;
  std::map<ObjectId, std::string> homes_;
  std::vector<Sent> letters_;
  std::vector<std::function<void()>> errands_;  ///< For the next tick.
};

}  // namespace throng
