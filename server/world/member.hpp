#pragma once

#include <map>

#include "throng/runtime/peers.hpp"

namespace throng {

/// A process that is linked to world.
struct Member {
  Peer peer;
  wire::Status status;
};

using Members = std::map<LinkId, Member>;

}  // namespace throng
