#include "throng/store/lease.hpp"

#include "throng/store/tables.hpp"

namespace throng {
namespace {

constexpr Duration beat_period = 1s;
constexpr Duration retry_pause = 250ms;
constexpr Duration longest_silence = 5s;
constexpr int looks_at_silence = 5;

}  // namespace

Lease::Lease(Host& host, const Stores& stores, ownership::GameId game)
    : host_(host), game_(game), lane_(host, stores.sql(), 2) {}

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
          watches_.clear();
          return waiting_.still(look.error(), host_.now());
        }
        waiting_.over();
        take(*look);
      });
}

void Lease::take(const Look& look) {
  database_id_ = look.database_id;
  revoked_ = !look.beats.contains(game_);
  last_look_ = host_.now();
  if (std::exchange(connection_, look.connection) != look.connection) watches_.clear();

  std::map<ownership::GameId, Watch> watches;
  for (const auto& [game, beats] : look.beats) {
    const auto known = watches_.find(game);
    const bool stands_still = known != watches_.end() && known->second.beats == beats;
    watches[game] = stands_still ? Watch{beats, known->second.since, known->second.looks + 1}
                                 : Watch{beats, last_look_};
  }
  watches_ = std::move(watches);
}

bool Lease::is_silent(ownership::GameId other) const {
  // An old look says nothing about now: this game may itself have been stalled since.
  const auto found = watches_.find(other);
  return found != watches_.end() && found->second.looks >= looks_at_silence &&
         last_look_ - found->second.since >= longest_silence &&
         host_.now() - last_look_ <= 2 * beat_period;
}

void Lease::retire(std::function<void()> done) {
  retired_ = true;
  lane_.run([game = game_](Sql& sql) { ownership::revoke(sql, game); },
            [done = std::move(done)](const Result<>& /*outcome*/) { done(); });
}

}  // namespace throng
