#pragma once

#include <functional>
#include <optional>
#include <string>

#include "throng/scene/scene.hpp"

namespace throng {

/// One of a game's own protobuf messages, serialised.
struct Packet {
  template <class Message>
  static Packet of(const Message& message) {
    return {message.GetTypeName(), message.SerializeAsString()};
  }

  static Packet of(const Packet& packet) { return packet; }

  std::string type;
  std::string body;
};

/// Hears why something that a rule asked for did not happen, in words fit for a player.
using Otherwise = std::function<void(const std::string& why)>;

inline constexpr const char* in_play_elsewhere = "it is in play on another game";

/// A rule's wish to have a persistent object here for one transaction.
struct Visit {
  ObjectId id;
  std::function<void(Object&, bool is_new)> use;
  Otherwise otherwise;

  // If given, the object is made when it does not exist.
  std::string class_name;
  std::string name;
};

/// Where a player is bound that leaves this game.
struct Destination {
  std::string scene;
  std::optional<Vector3> position;
  bool is_instance = false;  ///< A new one, of the kind `scene`.
};

/// What rules ask of the cluster around them. The game server provides it; a test can too.
class Outlet {
 public:
  virtual ~Outlet() = default;

  virtual void send(const Object& player, const Packet& event) = 0;
  virtual void send_to_view(const Object& source, const Packet& event) = 0;
  virtual void send_to_scene(const Scene& scene, const Packet& event) = 0;
  virtual void send_to_realm(const Packet& event) = 0;

  virtual bool can_transfer() const = 0;
  virtual void transfer(Object& player, const Destination& destination) = 0;
  virtual void kick(Object& player, const std::string& reason) = 0;
  virtual void load_scene(const std::string& scene) = 0;

  /// Whether the database has been away for so long that stored changes are refused.
  virtual bool in_outage() const = 0;
  virtual bool can_mail() const = 0;
  virtual void mail(ObjectId recipient, const Packet& letter) = 0;
  virtual void visit(Visit visit) = 0;
  virtual void on_erased(ObjectId object) = 0;
  virtual void find_character(const std::string& name, std::function<void(ObjectId)> found,
                              Otherwise otherwise) = 0;
};

}  // namespace throng
