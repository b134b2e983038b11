#pragma once

#include <map>

#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/ownership.hpp"
#include "throng/store/stores.hpp"

namespace throng {

/// One game's standing in the database. It enrols, beats once a second, and watches the other
/// games' heartbeats. Beats are driven by ticks, so a game whose thread is stuck falls silent.
class Lease {
 public:
  Lease(Host& host, const Stores& stores, ownership::GameId game);

  void tick();

  /// Whether the last heartbeat reached the database.
  bool connected() const { return connected_; }
  const std::string& database_id() const { return database_id_; }

  /// Whether another game has judged this one silent. All that this one holds is then void.
  bool revoked() const { return revoked_; }

  /// Whether that game's heartbeat has stood still for five seconds and five looks, all over
  /// one connection. So neither a restart nor a stall of the database makes anybody silent.
  bool is_silent(ownership::GameId other) const;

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

  Host& host_;
  ownership::GameId game_;
  std::string database_id_;
  bool connected_ = false;
  bool revoked_ = false;
  bool retired_ = false;
  Time next_beat_;
  Time last_look_;
  uint64_t connection_ = 0;
  std::map<ownership::GameId, Watch> watches_;
  log::Waiting waiting_{"the database"};
  Lane<Sql> lane_;
};

}  // namespace throng
