#include "throng/game/entrance.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

constexpr Duration patience = 15s;
constexpr Duration retry_pause = 500ms;
constexpr Duration revocation_wait = 1s;
constexpr uint32_t most_hops = 32;

}  // namespace

void Entrance::begin(Session& session, wire::Journey journey) {
  session.stage = Session::Stage::Entering;
  if (!game_.scenes().can_load(journey.scene())) {
    journey.set_scene(game_.registry().game().start_scene);
    journey.clear_position();
  }
  step(attempts_.emplace_back(session.shared_from_this(), std::move(journey), host_.now()));
}

void Entrance::tick() {
  for (Attempt& attempt : attempts_) {
    if (!attempt.claiming && !attempt.over && host_.now() >= attempt.next_step) step(attempt);
  }
  attempts_.remove_if([](const Attempt& attempt) { return attempt.over && !attempt.claiming; });
}

void Entrance::step(Attempt& attempt) {
  wire::Journey& journey = attempt.journey;
  const ObjectId id = from_wire(journey.character().id());
  attempt.over = !attempt.session->open;
  attempt.seeks_scene = false;
  if (attempt.over) return;
  if (host_.now() - attempt.began >= patience || journey.hops() > most_hops) {
    return give_up(attempt, "its scene or its last game did not answer in time");
  }

  Session* holder = players_.session_of(id);
  if (holder && holder->stage == Session::Stage::Playing) {
    attempt.over = true;
    return players_.take_over(*attempt.session, *holder, journey);
  }
  if (keeper_.has_in_hand(id) || awaits_revocation(attempt)) return;

  if (journey.owner() == peers_.incarnation()) {
    journey.clear_owner();
    return keeper_.disown(id);
  }
  if (journey.owner() != 0 || closed_) return redirect(attempt, journey.owner());

  // The gate picks the game that has fewest of its clients.
  const bool seeks_instance = !journey.instance().empty();
  if (seeks_instance && journey.hops() == 0) return redirect(attempt, 0);

  attempt.seeks_scene = !seeks_instance && !game_.scenes().find(journey.scene());
  if (attempt.seeks_scene) return shared_scenes_.ask(journey.scene());

  attempt.claiming = true;
  keeper_.claim(id,
                [this, &attempt](const Keeper::Claimed& claimed) { on_claimed(attempt, claimed); });
}

/// A game that the gate could not reach is most likely dead. It is tried again now and then.
bool Entrance::awaits_revocation(Attempt& attempt) {
  wire::Journey& journey = attempt.journey;
  const uint64_t game = journey.unreachable();
  if (game == 0 || game == peers_.incarnation()) return false;
  if (keeper_.lease().is_live(static_cast<ownership::GameId>(game))) {
    return host_.now() - attempt.began < revocation_wait;
  }

  if (journey.owner() == game) journey.clear_owner();
  return false;
}

void Entrance::redirect(Attempt& attempt, uint64_t game) {
  attempt.over = true;
  attempt.journey.clear_unreachable();
  attempt.journey.set_hops(attempt.journey.hops() + 1);
  sessions_.redirect(*attempt.session, game, &attempt.journey);
}

void Entrance::on_placed(const wire::Placement& placement) {
  if (placement.game() == peers_.incarnation()) return;
  for (Attempt& attempt : attempts_) {
    const bool waits = attempt.seeks_scene && !attempt.over && attempt.session->open;
    if (waits && attempt.journey.scene() == placement.scene()) redirect(attempt, placement.game());
  }
}

void Entrance::on_claimed(Attempt& attempt, const Keeper::Claimed& claimed) {
  attempt.claiming = false;
  wire::Journey& journey = attempt.journey;
  if (claimed.missing) return give_up(attempt, "it is not in the database");
  if (!claimed.error.empty()) {
    // A traveller has no lobby to go back to, and the database may be only restarting.
    attempt.next_step = host_.now() + retry_pause;
    if (journey.request() != 0) give_up(attempt, claimed.error);
    return;
  }
  if (!claimed.root) return journey.set_owner(claimed.owner);

  // While it was last played, the character may have moved on from the scene that was read.
  const bool has_moved = claimed.home != journey.scene() && game_.scenes().can_load(claimed.home);
  if (has_moved && !journey.chosen()) {
    journey.set_scene(claimed.home);
    journey.clear_position();
  }

  Scene* scene = attempt.session->open && !closed_ ? scene_for(journey) : nullptr;
  if (!scene) return keeper_.release(*claimed.root);
  attempt.over = true;
  players_.admit(*attempt.session, claimed, *scene, journey);
}

/// If an instance cannot be loaded, the journey goes on to the character's home.
Scene* Entrance::scene_for(wire::Journey& journey) {
  Scene* scene = nullptr;
  if (!journey.instance().empty()) {
    game_.guard().run(journey.instance(), nullptr,
                      [&] { scene = &game_.scenes().load_instance(journey.instance()); });
    if (!scene) journey.clear_position();
    journey.clear_instance();
  }
  return scene ? scene : game_.scenes().find(journey.scene());
}

void Entrance::give_up(Attempt& attempt, const std::string& why) {
  attempt.over = true;
  log::warning("{} could not enter: {}", attempt.journey.character().name(), why);

  Session& session = *attempt.session;
  const char* text = "the character could not be loaded; try again";
  if (attempt.journey.request() == 0) {
    return sessions_.dismiss(session, problem(wire::Problem::UNAVAILABLE, text));
  }
  session.stage = Session::Stage::Lobby;
  sessions_.reply(session, attempt.journey.request(), refusal(wire::Problem::UNAVAILABLE, text));
}

}  // namespace throng
