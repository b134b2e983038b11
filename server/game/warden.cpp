#include "throng/game/warden.hpp"

#include "throng/core/text.hpp"
#include "throng/net/messages.hpp"

namespace throng {
namespace {

constexpr Duration reading_period = 250ms;
constexpr int64_t sanctions_per_read = 10'000;

/// World writes them one at a time, but one whose answer was lost may commit after the next.
constexpr int64_t overlap = 8;

wire::Problem sentence(const char* what, const Sanction& sanction) {
  return problem(
      wire::Problem::REFUSED,
      fmt::format("you are {} until {}: {}", what, calendar_text(sanction.until), sanction.reason));
}

}  // namespace

const Sanction* Warden::find(const Session& session, Sanction::Kind kind) const {
  const auto found = latest_.find({session.account, kind});
  if (found == latest_.end()) return nullptr;
  const WallTime moment = kind == Sanction::Kind::Reset ? session.since : host_.wall_time();
  return moment < found->second.until ? &found->second : nullptr;
}

bool Warden::let_in(Session& session) {
  if (const Sanction* ban = find(session, Sanction::Kind::Ban)) {
    players_.dismiss(session, sentence("banned", *ban));
    return false;
  }
  if (!find(session, Sanction::Kind::Reset)) return true;
  players_.dismiss(session,
                   problem(wire::Problem::REFUSED, "the password was reset; log in again"));
  return false;
}

std::optional<wire::Problem> Warden::gag(const Session& session) const {
  const Sanction* mute = find(session, Sanction::Kind::Mute);
  return mute ? std::optional(sentence("muted", *mute)) : std::nullopt;
}

void Warden::tick() {
  if (!lane_.idle() || host_.now() < next_read_) return;
  lane_.run([after = last_id_ -
                     overlap](Sql& sql) { return sanctions::read(sql, after, sanctions_per_read); },
            [this](const Result<std::vector<Sanction>>& found) {
              const bool has_more = found && found->size() == sanctions_per_read;
              if (!has_more) next_read_ = host_.now() + reading_period;
              if (found) take(*found);
              ready_ |= found && !has_more;
            });
}

void Warden::take(const std::vector<Sanction>& sanctions) {
  bool bars_anyone = false;
  for (const Sanction& sanction : sanctions) {
    Sanction& latest = latest_[{sanction.account, sanction.kind}];
    if (latest.id >= sanction.id) continue;
    latest = sanction;
    last_id_ = std::max(last_id_, sanction.id);
    bars_anyone |= sanction.kind != Sanction::Kind::Mute;
  }
  if (!bars_anyone) return;

  for (const auto& session : sessions_.list()) let_in(*session);
  for (const auto& [id, session] : players_.all()) let_in(*session);
}

}  // namespace throng
