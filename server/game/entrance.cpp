#include "throng/game/entrance.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

constexpr Duration patience = 15s;
constexpr Duration retry_pause = 100ms;
constexpr uint32_t most_hops = 8;

}  // namespace

void Entrance::begin(Session& session, wire::Journey journey) {
  session.stage = Session::Stage::Entering;
  if (!game_.scenes().can_load(journey.scene())) {
    journey.set_scene(game_.registry().game().start_scene);
    journey.clear_position();
  }
  step(attempts_.emplace_back(session.shared_from_this(), std::move(journey),
                              host_.now() + patience));
}

void Entrance::tick() {
  for (Attempt& attempt : attempts_) {
    if (!attempt.busy && !attempt.over && host_.now() >= attempt.next_step) step(attempt);
  }
  attempts_.remove_if([](const Attempt& attempt) { return attempt.over && !attempt.busy; });
}

void Entrance::step(Attempt& attempt) {
  attempt.over = !attempt.session->open;
  if (attempt.over) return;
  if (host_.now() >= attempt.deadline || attempt.journey.hops() > most_hops) {
    return give_up(attempt, "its scene or its last game did not answer in time");
  }
  attempt.next_step = host_.now() + retry_pause;

  if (!game_.scenes().find(attempt.journey.scene())) {
    wire::ClusterMessage message;
    message.mutable_place()->set_scene(attempt.journey.scene());
    return peers_.send_to_world(message);
  }

  attempt.busy = true;
  keeper_.claim(from_wire(attempt.journey.character().id()),
                [this, &attempt](const Keeper::Claimed& claimed) { on_claimed(attempt, claimed); });
}

void Entrance::on_placed(const wire::Placement& placement) {
  const bool is_here = placement.game() == peers_.incarnation();
  if (is_here)
    game_.guard().run("loading a scene", nullptr, [&] { game_.scenes().load(placement.scene()); });

  for (Attempt& attempt : attempts_) {
    if (attempt.busy || attempt.over || attempt.journey.scene() != placement.scene()) continue;
    if (is_here) {
      if (game_.scenes().find(placement.scene())) step(attempt);
    } else if (attempt.session->open) {
      attempt.over = true;
      sessions_.redirect(*attempt.session, placement.game(), attempt.journey);
    }
  }
}

void Entrance::on_claimed(Attempt& attempt, const Keeper::Claimed& claimed) {
  attempt.busy = false;
  wire::Journey& journey = attempt.journey;
  if (!claimed.error.empty()) return give_up(attempt, claimed.error);

  if (!claimed.root) {
    if (!attempt.session->open) return;
    const auto owner = static_cast<uint64_t>(claimed.owner);
    if (owner == peers_.incarnation()) return evict(from_wire(journey.character().id()));

    wire::ClusterMessage message;
    message.mutable_evict()->set_game(owner);
    *message.mutable_evict()->mutable_object() = journey.character().id();
    return peers_.send_to_world(message);
  }

  // While it was last played, the character may have moved on from the scene that was read.
  if (!journey.chosen() && game_.scenes().can_load(claimed.home)) journey.set_scene(claimed.home);

  Scene* scene = game_.scenes().find(journey.scene());
  if (scene && attempt.session->open) {
    attempt.over = true;
    return players_.admit(*attempt.session, claimed, *scene, journey);
  }
  attempt.busy = true;
  keeper_.release(*claimed.root, [&attempt] { attempt.busy = false; });
}

void Entrance::evict(ObjectId character) {
  if (Session* session = players_.session_of(character)) {
    players_.dismiss(*session, problem(wire::Problem::REPLACED,
                                       "the character was entered from another connection"));
  } else {
    keeper_.disown(character);
  }
}

void Entrance::give_up(Attempt& attempt, const std::string& why) {
  attempt.over = true;
  log::warning("{} could not enter: {}", attempt.journey.character().name(), why);

  Session& session = *attempt.session;
  const char* text = "the character could not be loaded; try again";
  if (attempt.journey.chosen()) {
    return sessions_.dismiss(session, problem(wire::Problem::UNAVAILABLE, text));
  }
  session.stage = Session::Stage::Lobby;
  sessions_.reply(session, attempt.journey.request(), refusal(wire::Problem::UNAVAILABLE, text));
}

}  // namespace throng
