#pragma once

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

  std::string type;
  std::string body;
};

/// What rules ask of the cluster around them. The game server provides it; a test can too.
class Outlet {
 public:
  virtual ~Outlet() = default;

  virtual void send(const Object& player, const Packet& event) = 0;
  virtual void send_to_view(const Object& source, const Packet& event) = 0;
  virtual void send_to_scene(const Scene& scene, const Packet& event) = 0;
  virtual void send_to_realm(const Packet& event) = 0;

  /// To a shared scene that is not loaded here.
  virtual void transfer(Object& player, const std::string& scene,
                        std::optional<Vector3> position) = 0;
  virtual void kick(Object& player, const std::string& reason) = 0;
};

}  // namespace throng
