#pragma once

#include <string>

#include "throng/core/object_id.hpp"
#include "throng/core/vector.hpp"
#include "throng/net/frames.hpp"
#include "throng/net/network.hpp"

#include "client.pb.h"

namespace throng {

// Between Throng's own types and those of the wire, and the two messages that every server sends.

inline void to_wire(ObjectId id, wire::Ident& out) {
  out.set_svrid(static_cast<int64_t>(id.high));
  out.set_index(static_cast<int64_t>(id.low));
}

inline void to_wire(Vector2 vector, wire::Vector2& out) {
  out.set_x(vector.x);
  out.set_y(vector.y);
}

inline void to_wire(Vector3 vector, wire::Vector3& out) {
  out.set_x(vector.x);
  out.set_y(vector.y);
  out.set_z(vector.z);
}

inline ObjectId from_wire(const wire::Ident& id) {
  return {static_cast<uint64_t>(id.svrid()), static_cast<uint64_t>(id.index())};
}

inline Vector2 from_wire(const wire::Vector2& vector) {
  return {vector.x(), vector.y()};
}

inline Vector3 from_wire(const wire::Vector3& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

wire::Problem problem(wire::Problem::Code code, std::string text);

/// Why a server closes a link that has ended that way.
wire::Problem::Code code_for(LinkEnd end);

/// A Reply that carries only a problem.
wire::Reply refusal(wire::Problem::Code code, std::string text);

/// For a request that came while its character was between two scenes.
wire::Reply in_transit();

/// The frame that answers `request`, or nothing if the client asked for no answer.
std::string reply_frame(uint32_t request, wire::Reply reply = {});

/// The last frame on a client's connection.
std::string close_frame(wire::Problem reason);

}  // namespace throng
