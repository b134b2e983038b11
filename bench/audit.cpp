#include "audit.hpp"

#include "throng/net/varint.hpp"

namespace throng::bench {
namespace {

/// To the wire's precision of 1 cm.
bool is_same(Vector3 a, Vector3 b) {
  return std::ranges::all_of(components(a - b),
                             [](float part) { return std::abs(part) < 0.0051F; });
}

bool is_view_frame(std::string_view frame) {
  const int field = frame.empty() ? 0 : frame.front() >> 3;
  return field == wire::ServerMessage::kLeftFieldNumber ||
         field == wire::ServerMessage::kChangedFieldNumber ||
         field == wire::ServerMessage::kEnteredFieldNumber;
}

}  // namespace

Audit::Audit(Swarm& swarm, size_t sample_size) : swarm_(swarm), trails_(swarm.bots().size()) {
  // Evenly spread, so that the sample has its share of those written to last.
  const size_t spacing = std::max<size_t>(1, swarm.bots().size() / sample_size);
  const auto in_sample = [spacing](const Swarm::Bot& bot) {
    return bot.index % spacing == spacing - 1;
  };
  for (Swarm::Bot& bot : swarm.bots()) {
    if (in_sample(bot)) watch(observers_.emplace_back(&bot));
    bot.client.tap = [this, &bot, decodes = in_sample(bot)](std::string_view frame) {
      const size_t size = varint_size(frame.size()) + frame.size();
      totals_.all_bytes += size;
      totals_.sample_bytes += decodes ? size : 0;
      totals_.view_frames += decodes && is_view_frame(frame) ? 1 : 0;
      return decodes || (!bot.playing && !is_view_frame(frame));
    };
  }

  swarm.on_entered = [this, in_sample](Swarm::Bot& bot) {
    bot_of_[bot.client.arrival().character] = bot.index;
    if (!in_sample(bot)) bot.client.read_lazily(lazy_read);
  };
  swarm.on_step = [this](const Swarm::Bot& bot, Vector3 position) {
    Trail& trail = trails_[bot.index];
    trail[++trail.count] = {position, Time::clock::now()};
    ++totals_.steps;
  };
}

void Audit::watch(Observer& observer) {
  Mirror& world = observer.bot->client.world();
  world.on_enter = [this, &observer](const Object& object) {
    const Trail* trail = trail_of(object);
    if (observer.seen.size() <= object.index()) observer.seen.resize(object.index() + 1);
    observer.seen[object.index()] = {
        trail, trail ? find_step(*trail, object.get(builtin::position), 0) : 0};
  };
  world.observe(builtin::position, [this, &observer](Object& object, Vector3, Vector3 now) {
    on_update(observer, object, now);
  });
}

const Audit::Trail* Audit::trail_of(const Object& object) const {
  const auto bot = bot_of_.find(object.id());
  return bot == bot_of_.end() ? nullptr : &trails_[bot->second];
}

/// The number of the latest step to `position` beyond step `after`, or 0.
uint64_t Audit::find_step(const Trail& trail, Vector3 position, uint64_t after) {
  const uint64_t forgotten = trail.count - std::min<uint64_t>(trail.count, trail.recent.size());
  for (uint64_t number = trail.count; number > std::max(after, forgotten); --number) {
    if (is_same(trail[number].position, position)) return number;
  }
  return 0;
}

void Audit::on_update(Observer& observer, const Object& object, Vector3 position) {
  auto& [trail, last] = observer.seen[object.index()];
  if (!trail) trail = trail_of(object);
  if (!trail || trail == &trails_[observer.bot->index]) return;

  const uint64_t number = find_step(*trail, position, last);
  if (number == 0) {
    ++totals_.wrong;
    return;
  }

  ++totals_.received;
  totals_.missed += number - std::exchange(last, number) - 1;
  const Seconds latency = Time::clock::now() - (*trail)[number].sent;
  totals_.latencies_ms.push_back(static_cast<float>(latency / 1ms));
}

void Audit::settle(EventLoop& loop, float view_radius) {
  for (uint64_t heard = 0; std::exchange(heard, totals_.sample_bytes) != totals_.sample_bytes;)
    loop.run_for(1s);

  for (const Observer& observer : observers_) {
    for (const auto& [id, index] : bot_of_) {
      if (index == observer.bot->index) continue;

      const Vector3 apart =
          swarm_.bots()[index].walker.position() - observer.bot->walker.position();
      const float metres = length({apart.x, 0, apart.z});
      const Object* copy = observer.bot->client.world().find(id);
      if (!copy) {
        totals_.wrong += metres < view_radius - 0.01F ? 1 : 0;
      } else {
        totals_.wrong += metres > (view_radius * 1.1F) + 0.01F ? 1 : 0;
        totals_.missed += trails_[index].count - observer.seen[copy->index()].last_step;
      }
    }
  }
  if (totals_.wrong > 0) throw Error("{} updates or objects in view were wrong", totals_.wrong);
}

}  // namespace throng::bench
