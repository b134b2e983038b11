#include "throng/game/shared_scenes.hpp"

#include "throng/game/residents.hpp"
#include "throng/store/named_ids.hpp"

namespace throng {
namespace {

constexpr Duration asking_pause = 100ms;

/// It outlasts the revoking of a dead owner, and world gives the scene to no other meanwhile.
constexpr Duration claiming_time = 9s;

}  // namespace

void SharedScenes::ask(const std::string& scene) {
  Entry& entry = entries_[scene];
  if (host_.now() < entry.next_ask) return;
  entry.next_ask = host_.now() + asking_pause;

  wire::ClusterMessage message;
  message.mutable_place()->set_scene(scene);
  peers_.send_to_world(message);
}

void SharedScenes::on_placed(const wire::Placement& placement) {
  if (!game_.scenes().can_load(placement.scene())) return;
  Entry& entry = entries_[placement.scene()];
  entry.wanted = false;
  const bool is_here = placement.game() == peers_.incarnation();
  entry.claim_until = is_here && !entry.state ? host_.now() + claiming_time : Time();
  claim(placement.scene(), entry);
}

void SharedScenes::tick() {
  for (auto& [scene, entry] : entries_) {
    if (entry.state && !game_.scenes().find(scene)) {
      keeper_.release(*std::exchange(entry.state, nullptr));
      entry.wanted |= closed_;
    }
    if (entry.wanted && !entry.state) ask(scene);
    entry.wanted &= !entry.state;
    claim(scene, entry);
  }
}

void SharedScenes::claim(const std::string& scene, Entry& entry) {
  const Time now = host_.now();
  if (closed_ || entry.claiming || now < entry.next_claim || now >= entry.claim_until) return;

  const Element* element = game_.scenes().scene_element(scene);
  entry.claiming = true;
  keeper_.claim(
      named_ids::of_scene(scene),
      [this, scene, &entry](const Keeper::Claimed& claimed) { on_claimed(scene, entry, claimed); },
      Keeper::Blank{scene, element ? element->type().name() : std::string(scene_class),
                    element ? scene : ""});
}

void SharedScenes::on_claimed(const std::string& scene, Entry& entry,
                              const Keeper::Claimed& claimed) {
  entry.claiming = false;
  entry.next_claim = host_.now() + asking_pause;
  if (!claimed.root) {
    if (!claimed.error.empty()) return waiting_.still(scene + ": " + claimed.error, host_.now());
    return ask_to_release(peers_, claimed.owner, named_ids::of_scene(scene));
  }

  waiting_.over();
  entry.state = claimed.root;
  entry.claim_until = {};
  if (closed_) return;
  keeper_.mailroom().open(claimed.root->id());
  game_.guard().run("loading a scene", nullptr, [&] { game_.scenes().host(scene, *claimed.root); });
}

}  // namespace throng
