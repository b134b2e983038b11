#include "throng/game/drain.hpp"

namespace throng {

void Drain::begin(Duration time_for_instances) {
  if (begun()) return;
  deadline_ = host_.now() + time_for_instances;
  entrance_.close();
  shared_scenes_.close();
  residents_.close();
  game_.announce_drain(time_for_instances);
}

bool Drain::may_stay(const Session& session) const {
  const Node* node = session.player->find_node();
  return session.open && node && node->scene().is_instance() && host_.now() < deadline_;
}

void Drain::tick() {
  if (!begun()) return;

  for (const auto& session : sessions_.list()) {
    const bool is_idle = session->stage == Session::Stage::Lobby && session->lobby_requests == 0;
    if (is_idle) sessions_.redirect(*session, 0, nullptr);
  }
  for (const auto& [id, session] : players_.all()) {
    if (!may_stay(*session)) players_.hand_over(*session);
  }

  // A scene outlasts its players by a tick, so that they leave from where they stand.
  for (Scene* scene : game_.scenes().all()) {
    const bool is_over =
        scene->is_instance() ? players_.size() == 0 : game_.players_in(*scene).empty();
    if (is_over) game_.scenes().unload(*scene);
  }
  if (!emptied_at_ && players_.size() == 0) emptied_at_ = host_.now();
}

}  // namespace throng
