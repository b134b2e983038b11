#pragma once

#include <map>

#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/ownership.hpp"
#include "throng/store/stores.hpp"

namespace throng {

/// One game's standing in the database. It enrols, beats twice a second, and revokes any other game
/// that is silent: one whose heartbeat has stood still for five seconds and ten looks, all over one
/// connection. So neither a restart nor a stall of the database makes anybody silent. Beats are
/// driven by ticks, so a game whose thread is stuck falls silent.
class Lease {
 public:
  static constexpr Duration longest_silence = 5s;

  /// Hears once of each other game that has been revoked or has retired.
  std::function<void(ownership::GameId)> on_gone;

  Lease(Host& host, const Stores& stores, ownership::GameId game);

  void tick();

  /// Whether the last heartbeat reached the database.
  bool connected() const { return connected_; }
  const std::string& database_id() const { return database_id_; }

  /// Whether another game has judged this one silent. All that this one holds is then void.
  bool revoked() const { return revoked_; }

  /// Whether that game could write at the last look.
  bool is_live(ownership::GameId other) const { return watches_.contains(other); }

  /// How long ago the database last answered.
  Duration silence() const { return host_.now() - last_look_; }

  /// Gives up everything at once, for a clean stop. `done` is called whether or not it worked.
  void retire(std::function<void()> done);

 private:
  struct Watch {
    int64_t beats;
    Time since;
    int looks = 0;
  };

  struct Look {
    std::string database_id;
    uint64_t connection;
    std::map<ownership::GameId, int64_t> beats;
  };

  void take(const Look& look);
  void revoke(ownership::GameId other);
  void forget(ownership::GameId other);

  Host& host_;
  ownership::GameId game_;
  std::string database_id_;
  bool connected_ = false;
  bool revoked_ = false;
  bool retired_ = false;
  Time next_beat_;
  Time last_look_ = host_.now();
  uint64_t connection_ = 0;
  std::map<ownership::GameId, Watch> watches_;
  log::Waiting waiting_{"the database"};
  Lane<Sql> lane_;
};

}  // namespace throng
