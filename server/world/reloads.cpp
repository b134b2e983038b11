#include "throng/world/reloads.hpp"

namespace throng {
namespace {

constexpr Duration reload_time = 25s;

}  // namespace

void Reloads::run(GmJob job) {
  if (round_) throw Error("another reload is under way");
  const auto is_game = [](const auto& entry) { return entry.second.peer.role == wire::GAME; };
  if (std::ranges::none_of(members_, is_game)) throw Error("no game is running");

  round_ = std::make_unique<Round>(std::move(job), host_.random() | 1, host_.now() + reload_time);
  advance(*round_);
}

void Reloads::advance(Round& round) {
  // A game that has just joined may have read the files before they changed.
  for (const auto& [link, member] : members_) {
    if (round.is_applying || member.peer.role != wire::GAME || !round.asked.insert(link).second)
      continue;
    round.awaited.insert(link);
    send(link, round.number, wire::Reload::CHECK);
  }
  if (!round.awaited.empty()) return;

  if (!std::exchange(round.is_applying, true)) {
    round.awaited = round.asked;
    for (const LinkId game : round.asked) send(game, round.number, wire::Reload::APPLY);
    return;
  }
  const wire::ReloadAnswer summary = round.first_answer.value_or(wire::ReloadAnswer());
  finish(round, {gm::Json{{"added", summary.added()},
                          {"changed", summary.changed()},
                          {"removed", summary.removed()},
                          {"games", round.asked.size()}}});
}

void Reloads::on_answer(const Peer& game, const wire::ReloadAnswer& answer) {
  if (!round_ || answer.number() != round_->number || round_->awaited.erase(game.link) == 0) return;

  Round& round = *round_;
  if (!round.is_applying) {
    if (!answer.refusal().empty()) return refuse(round, answer.refusal());
    if (!round.first_answer) round.first_answer = answer;
    if (answer.digest() != round.first_answer->digest()) {
      return refuse(round, game.name + " has read other files than the rest");
    }
  }
  advance(round);
}

void Reloads::on_status(const Peer& game, const wire::Status& status) {
  const uint64_t number = status.checked_reload();
  const auto has_applied = [&](const auto& entry) {
    return entry.second.status.applied_reload() == number;
  };
  if (number != 0 && std::ranges::any_of(members_, has_applied)) {
    send(game.link, number, wire::Reload::APPLY);
  }
}

void Reloads::on_left(const Peer& game) {
  if (!round_ || !round_->asked.contains(game.link)) return;
  if (!round_->is_applying) return refuse(*round_, game.name + " was lost", 503);
  round_->awaited.erase(game.link);
  advance(*round_);
}

void Reloads::tick() {
  if (!round_ || host_.now() < round_->deadline) return;
  if (!round_->is_applying) return refuse(*round_, "a game did not answer in time", 504);
  finish(*round_, GmOutcome::refusal("the reload is applied, but a game has not said so yet", 504));
}

void Reloads::refuse(const Round& round, const std::string& why, int status) {
  for (const LinkId game : round.asked) {
    if (members_.contains(game)) send(game, round.number, wire::Reload::DROP);
  }
  finish(round, GmOutcome::refusal("nothing was reloaded: " + why, status));
}

void Reloads::finish(const Round& round, GmOutcome outcome) {
  const auto done = round.job.done;
  round_.reset();
  done(std::move(outcome));
}

void Reloads::send(LinkId game, uint64_t number, wire::Reload::Step step) {
  wire::ClusterMessage message;
  message.mutable_reload()->set_number(number);
  message.mutable_reload()->set_step(step);
  peers_.send(game, message);
}

}  // namespace throng
