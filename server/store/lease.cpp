#include "throng/store/lease.hpp"

#include "throng/store/tables.hpp"

namespace throng {
namespace {

constexpr Duration beat_period = 500ms;
constexpr Duration retry_pause = 250ms;
constexpr int looks_at_silence = 10;

/// Below `longest_silence`, so that a game on a dead connection is back before it is missed.
constexpr auto answer_time = 3s;
constexpr size_t most_revocations = 64;

}  // namespace

Lease::Lease(Host& host, const Stores& stores, ownership::GameId game)
    : host_(host),
      game_(game),
      lane_(host, "heartbeats", stores.sql_with({.patience = answer_time}), most_revocations) {}

void Lease::tick() {
  if (retired_ || !lane_.idle() || host_.now() < next_beat_) return;
  next_beat_ = host_.now() + (connected_ ? beat_period : retry_pause);

  lane_.run(
      [game = game_, id = database_id_](Sql& sql) mutable {
        if (id.empty()) {
          id = prepare_tables(sql, fmt::format("{:x}", game));
          ownership::enrol(sql, game);
        }
        auto beats = ownership::beat(sql, game);
        return Look{id, sql.connections(), std::move(beats)};
      },
      [this](const Result<Look>& look) {
        connected_ = static_cast<bool>(look);
        if (!look) {
          connection_ = 0;
          return waiting_.still(look.error(), host_.now());
        }
        waiting_.over();
        take(*look);
      });
}

void Lease::take(const Look& look) {
  database_id_ = look.database_id;
  revoked_ = !look.beats.contains(game_);
  if (revoked_) return;

  // After a gap, this game may be the one that stalled, and its look may be old.
  const bool unbroken =
      std::exchange(connection_, look.connection) == look.connection && silence() < answer_time;
  last_look_ = host_.now();
  for (const auto& [game, watch] : std::map(watches_)) {
    if (!look.beats.contains(game)) forget(game);
  }

  for (const auto& [game, beats] : look.beats) {
    Watch& watch = watches_.try_emplace(game, -1).first->second;
    if (!unbroken || watch.beats != beats) {
      watch = {beats, last_look_};
    } else if (++watch.looks >= looks_at_silence && last_look_ - watch.since >= longest_silence) {
      revoke(game);
    }
  }
}

void Lease::revoke(ownership::GameId other) {
  log::warning("revoking game {}, whose heartbeat has stopped", other);
  lane_.run([other](Sql& sql) { ownership::revoke(sql, other); },
            [this, other](const Result<>& revoked) {
              if (revoked) return forget(other);
              log::warning("game {} could not be revoked: {}", other, revoked.error());
            });
}

void Lease::forget(ownership::GameId other) {
  if (watches_.erase(other) > 0) on_gone(other);
}

void Lease::retire(std::function<void()> done) {
  retired_ = true;
  lane_.run([game = game_](Sql& sql) { ownership::revoke(sql, game); },
            [done = std::move(done)](const Result<>& /*outcome*/) { done(); });
}

}  // namespace throng
