#include "throng/store/saver.hpp"

namespace throng {

void Saver::cut() {
  ensure(!in_flight(), "one batch is in flight at a time");
  if (next_.changes.empty()) {
    for (const auto& action : std::exchange(next_.afterwards, {})) action();
    return;
  }

  Batch batch = std::exchange(next_, {});
  in_flight_ = std::make_shared<const SaveBatch>(std::move(batch.changes));
  afterwards_ = std::move(batch.afterwards);
  ++number_;
  cut_at_ = host_.now();
  attempt();
}

void Saver::tick() {
  if (in_flight() && lane_.idle() && !revoked_ && host_.now() >= next_attempt_) attempt();
}

void Saver::attempt() {
  lane_.run([game = game_, number = number_,
             batch = in_flight_](Sql& sql) { return ownership::commit(sql, game, number, *batch); },
            [this](const Result<ownership::Commit>& outcome) { finish(outcome); });
}

void Saver::finish(const Result<ownership::Commit>& outcome) {
  if (!outcome) {
    next_attempt_ = host_.now() + 200ms;
    return waiting_.still(outcome.error(), host_.now());
  }
  waiting_.over();

  // A refused batch stays in flight for ever, so that nothing in it is shown to its owners.
  revoked_ = *outcome == ownership::Commit::Revoked;
  if (revoked_) return;

  commits_.add(delay());
  in_flight_.reset();
  for (const auto& action : std::exchange(afterwards_, {})) action();
}

}  // namespace throng
