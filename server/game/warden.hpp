#pragma once

#include <map>

#include "throng/game/players.hpp"
#include "throng/store/sanctions.hpp"

namespace throng {

/// Enforces bans, mutes and password resets. It keeps each account's latest, and reads new ones
/// from the database four times a second, so none depends on a message getting through.
class Warden {
 public:
  Warden(Host& host, const Stores& stores, Sessions& sessions, Players& players)
      : host_(host),
        sessions_(sessions),
        players_(players),
        lane_(host, "sanctions", stores.sql(), 1) {}

  /// Whether it has read them all once.
  bool ready() const { return ready_; }

  /// Dismisses the session, which may free it, unless its account may play.
  bool let_in(Session& session);

  /// Why the session may not chat, if it may not.
  std::optional<wire::Problem> gag(const Session& session) const;

  void tick();

 private:
  const Sanction* find(const Session& session, Sanction::Kind kind) const;
  void take(const std::vector<Sanction>& sanctions);

  Host& host_;
  Sessions& sessions_;
  Players& players_;
  std::map<std::pair<std::string, Sanction::Kind>, Sanction> latest_;
  int64_t last_id_ = 0;
  bool ready_ = false;
  Time next_read_;
  Lane<Sql> lane_;
};

}  // namespace throng
