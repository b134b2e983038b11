#pragma once

#include <memory>
#include <set>
#include <span>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "throng/core/allowance.hpp"
#include "throng/replication/replicator.hpp"
#include "throng/runtime/peers.hpp"

namespace throng {

/// One client, as a game knows it.
struct Session : std::enable_shared_from_this<Session> {
  enum class Stage : uint8_t { Lobby, Entering, Playing, Leaving };

  /// Queues frames behind the player's uncommitted changes, or drops them if the client is gone.
  void send(std::string_view frames) const {
    if (viewer) viewer->send(frames);
  }

  LinkId gate{};
  uint64_t id = 0;
  std::string account;
  WallTime since;  ///< When it logged in.
  bool by_pass = false;
  wire::Encoding encoding = wire::COMPACT;
  Stage stage = Stage::Lobby;
  bool open = true;  ///< False once the client is gone from this game.
  int lobby_requests = 0;

  // From Playing on.
  Object* player = nullptr;
  Viewer* viewer = nullptr;  ///< Null while the player waits for its client to resume...
  Time resume_by;            ///< ...which is until then.
  wire::Seat seat;
  const Scene* scene = nullptr;  ///< Where the client was last told that it is...
  Vector3 position;              ///< ...and where it believes that it stands.
  bool needs_correction = false;
  Allowance walking;
  Allowance uploading;
  Allowance chatting;
  wire::Character character;
  std::string name_key;
  std::string scene_name;  ///< Of `scene`, which may have been unloaded since.
  std::string home;        ///< The last shared scene that it was in.
};

/// The open sessions of one game, and the orders about them that go to gates. Work that outlasts
/// a call holds a shared_ptr, and checks `open` when it resumes.
class Sessions {
 public:
  Sessions(Peers& peers, Metrics& metrics) : peers_(peers), metrics_(metrics) {}

  Session& open(LinkId gate, const wire::Open& open);

  /// Whether there is none, and no gate may still send input for one that was redirected.
  bool empty() const { return sessions_.empty() && redirects_.empty(); }
  void on_redirected(LinkId gate, const wire::ClusterMessage& answer);
  void on_gate_lost(LinkId gate) { redirects_.erase(gate); }

  Session* find(LinkId gate, uint64_t id) const;

  /// Brings into the cache what handling their input will touch.
  void prefetch_players(LinkId gate, std::span<const uint64_t> ids);

  /// Those of one gate, or all for no gate, in a fixed order.
  std::vector<std::shared_ptr<Session>> list(LinkId gate = {}) const;

  /// At once, outside any batch. It does nothing for empty `frames`.
  void send(LinkId gate, uint64_t id, std::string frames);

  /// Through the player's queue if it has one, so that replies stay behind what they report.
  void reply(Session& session, uint32_t request, wire::Reply reply = {});

  /// Has the gate empty its copy of the view, as the game's own is gone.
  void clear_view(const Session& session);

  // Each of these closes the session, and may free it.

  void forget(Session& session);
  void dismiss(Session& session, wire::Problem reason);

  /// `game` is 0 for any, and `journey` null for a session in the lobby.
  void redirect(Session& session, uint64_t game, const wire::Journey* journey);

 private:
  Peers& peers_;
  Metrics& metrics_;
  absl::flat_hash_map<std::pair<LinkId, uint64_t>, std::shared_ptr<Session>> sessions_;
  std::multiset<LinkId> redirects_;  ///< Those that their gates have not answered.
  std::vector<const Session*> prefetching_;
};

}  // namespace throng
