#include "throng/core/timers.hpp"

namespace throng {

TimerId Timers::start(Duration delay, Duration period, const Object* owner,
                      std::function<void()> action) {
  const auto id = static_cast<TimerId>(++last_id_);
  if (owner && !owner->alive()) return id;

  // Never due at once, or a timer that starts another could hold the tick for ever.
  const Time due = now_ + std::max(delay, Duration(1));
  timers_.emplace(id, Timer{due, period, owner, std::move(action)});
  by_deadline_.emplace(due, id);
  if (owner) by_owner_.emplace(owner->index(), id);
  return id;
}

void Timers::cancel(TimerId id) {
  const auto timer = timers_.extract(id);
  if (!timer) return;

  by_deadline_.erase({timer.mapped().due, id});
  if (const Object* owner = timer.mapped().owner) by_owner_.erase({owner->index(), id});
}

void Timers::cancel_all_of(const Object& owner) {
  while (true) {
    const auto first = by_owner_.lower_bound({owner.index(), TimerId{}});
    if (first == by_owner_.end() || first->first != owner.index()) return;
    cancel(first->second);
  }
}

void Timers::advance(Time now) {
  now_ = now;
  while (!by_deadline_.empty() && by_deadline_.begin()->first <= now) {
    fire(by_deadline_.begin()->second);
  }
}

void Timers::fire(TimerId id) {
  // The action is held out here, because it may cancel its own timer.
  Timer& timer = timers_.at(id);
  auto action = std::move(timer.action);
  const Object* owner = timer.owner;

  if (timer.period > Duration::zero()) {
    by_deadline_.erase({timer.due, id});
    timer.due += timer.period * (((now_ - timer.due) / timer.period) + 1);
    by_deadline_.emplace(timer.due, id);
  } else {
    cancel(id);
  }

  guard_.run("a timer", owner, action);
  if (const auto kept = timers_.find(id); kept != timers_.end()) {
    kept->second.action = std::move(action);
  }
}

}  // namespace throng
