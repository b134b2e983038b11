#include "throng/game/residents.hpp"

#include "throng/net/messages.hpp"
#include "throng/store/named_ids.hpp"

namespace throng {
namespace {

constexpr Duration visit_patience = 15s;
constexpr Duration claim_pause = 50ms;
constexpr Duration longest_idle = 1min;
constexpr size_t most_visits = 100'000;

/// Players' claims share the queue, and must not wait long behind these.
constexpr size_t most_claims = 128;

/// Covers the release and the asker's next try, so that two busy games take turns.
constexpr Duration yielding_time = 400ms;

}  // namespace

void ask_to_release(Peers& peers, ownership::GameId owner, ObjectId root) {
  if (static_cast<uint64_t>(owner) == peers.incarnation()) return;

  wire::ClusterMessage message;
  message.mutable_evict()->set_game(owner);
  message.mutable_evict()->set_asker(peers.incarnation());
  to_wire(root, *message.mutable_evict()->mutable_object());
  peers.send_to_world(message);
}

void Residents::visit(Visit visit) {
  if (waiting_ == most_visits) return fail(visit, "too many visits are waiting");
  ++waiting_;
  const ObjectId id = visit.id;
  errands_for(id).visits.emplace_back(std::move(visit), host_.now());
}

Residents::Errands& Residents::errands_for(ObjectId id) {
  const auto [entry, is_new] = errands_.try_emplace(id);
  if (is_new) active_.insert(id);
  return entry->second;
}

void Residents::wake(ObjectId id) {
  if (!closed_ && waiting_ < most_visits && !errands_.contains(id)) visit({.id = id});
}

void Residents::touch(ObjectId id) {
  const auto found = residents_.find(id);
  if (found != residents_.end()) found->second = host_.now();
}

void Residents::let_go(ObjectId id) {
  if (residents_.erase(id) > 0) keeper_.release(*keeper_.held(id));
}

void Residents::on_evict(const wire::Evict& evict) {
  const ObjectId id = from_wire(evict.object());
  if (residents_.contains(id)) {
    errands_for(id).next_claim = host_.now() + yielding_time;
    return let_go(id);
  }
  if (!keeper_.held(id)) return keeper_.disown(id);

  wire::ClusterMessage message;
  *message.mutable_kept() = evict;
  peers_.send_to_world(message);
}

void Residents::on_kept(ObjectId id) {
  const auto found = errands_.find(id);
  if (found == errands_.end()) return;
  for (size_t left = found->second.visits.size(); left > 0; --left) {
    fail(take_first(found->second), in_play_elsewhere);
  }
}

void Residents::tick() {
  const Time now = host_.now();
  while (claiming_ < most_claims && !queue_.empty()) {
    const ObjectId id = queue_.front();
    queue_.pop_front();
    errands_.at(id).left_queue = now;
    if (advance(id, errands_.at(id))) active_.insert(id);
  }

  for (auto next = active_.begin(); next != active_.end();) {
    Errands& errands = errands_.at(*next);
    const bool queued = !advance(*next, errands);
    const bool over = errands.visits.empty() && !errands.claiming && now >= errands.next_claim;
    if (over) errands_.erase(*next);
    next = queued || over ? active_.erase(next) : std::next(next);
  }

  if (!closed_ && now < next_eviction_) return;
  next_eviction_ = now + 1s;
  for (auto next = residents_.begin(); next != residents_.end();) {
    const auto [id, last_used] = *next++;
    if (closed_ || now - last_used >= longest_idle) let_go(id);
  }
}

bool Residents::advance(ObjectId id, Errands& errands) {
  serve(id, errands, false);
  if (errands.claiming) return true;
  const Time now = host_.now();
  while (!errands.visits.empty() &&
         now - std::max(errands.visits.front().second, errands.left_queue) >= visit_patience) {
    fail(take_first(errands), "it could not be loaded in time");
  }
  if (errands.visits.empty() || keeper_.has_in_hand(id) || now < errands.next_claim) return true;
  if (claiming_ == most_claims) {
    queue_.push_back(id);
    return false;
  }

  const Visit& first = errands.visits.front().first;
  std::optional<Keeper::Blank> blank;
  if (!first.class_name.empty()) blank = {first.name, first.class_name};
  errands.claiming = true;
  ++claiming_;
  keeper_.claim(id, [this, id](const Keeper::Claimed& claimed) { on_claimed(id, claimed); }, blank);
  return true;
}

void Residents::on_claimed(ObjectId id, const Keeper::Claimed& claimed) {
  Errands& errands = errands_.at(id);
  errands.claiming = false;
  --claiming_;
  errands.next_claim = host_.now() + claim_pause;

  if (claimed.root) {
    residents_[id] = host_.now();
    if (claimed.is_new && (errands.visits.empty() || errands.visits[0].first.class_name.empty())) {
      return game_.erase(*claimed.root);
    }
    if (named_ids::is_object(id)) keeper_.mailroom().open(id);
    serve(id, errands, claimed.is_new);
    if (!named_ids::is_object(id)) let_go(id);
    return;
  }

  if (!claimed.error.empty()) {
    errands.next_claim = host_.now() + 1s;
    failures_.still(to_string(id) + ": " + claimed.error, host_.now());
  }
  if (errands.visits.empty()) return;
  const bool only_wakes = !errands.visits.front().first.use;
  if (claimed.missing || only_wakes) return fail(take_first(errands), "it does not exist");
  if (claimed.error.empty()) ask_to_release(peers_, claimed.owner, id);
}

/// Only those that are waiting now: a visit may ask for another.
void Residents::serve(ObjectId id, Errands& errands, bool is_new) {
  for (size_t left = errands.visits.size(); left > 0 && keeper_.held(id); --left, is_new = false) {
    Object& object = *keeper_.held(id);
    const Visit visit = take_first(errands);
    touch(id);
    if (!visit.use) continue;

    const Game::Answer answer = game_.attempt_whole("a visit", &object, [&] {
      game_.objects().journal().count_write(is_new);
      visit.use(object, is_new);
    });
    if (answer.kind == Game::Answer::Kind::Done) continue;
    if (is_new) game_.erase(object);
    fail(visit, answer.text);
  }
}

Visit Residents::take_first(Errands& errands) {
  Visit visit = std::move(errands.visits.front().first);
  errands.visits.pop_front();
  --waiting_;
  return visit;
}

void Residents::fail(const Visit& visit, const std::string& why) {
  if (visit.otherwise) game_.guard().run("a failed visit", nullptr, [&] { visit.otherwise(why); });
}

}  // namespace throng
