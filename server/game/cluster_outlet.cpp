#include "throng/game/cluster_outlet.hpp"

#include "throng/net/messages.hpp"

namespace throng {

void ClusterOutlet::hold_if_due(const Object& object) {
  const Session* session = parts_.players->session_of(object.root().id());
  if (session && session->viewer && parts_.game->rule_has_stored()) session->viewer->hold();
}

void ClusterOutlet::send(const Object& player, const Packet& event) {
  hold_if_due(player);
  parts_.messenger->to_player(player, event_frame(event));
}

void ClusterOutlet::send_to_view(const Object& source, const Packet& event) {
  hold_if_due(source);
  parts_.replicator->send_to_view(source, event_frame(event, source.id()));
}

void ClusterOutlet::send_to_scene(const Scene& scene, const Packet& event) {
  parts_.messenger->to_scene(scene, event_frame(event));
}

void ClusterOutlet::send_to_realm(const Packet& event) {
  parts_.messenger->to_realm(event_frame(event));
}

void ClusterOutlet::transfer(Object& player, const Destination& destination) {
  parts_.players->transfer(*parts_.players->session_of(player.id()), destination);
}

void ClusterOutlet::kick(Object& player, const std::string& reason) {
  parts_.players->dismiss(*parts_.players->session_of(player.id()),
                          problem(wire::Problem::REFUSED, reason));
}

void ClusterOutlet::mail(ObjectId recipient, const Packet& letter) {
  parts_.keeper->mailroom().send({recipient, letter.type, letter.body});
}

void ClusterOutlet::find_character(const std::string& name, std::function<void(ObjectId)> found,
                                   Otherwise otherwise) {
  parts_.lobby->find_character(name, [this, found, otherwise](const Result<ObjectId>& id) {
    const auto tell = [&] {
      if (!id) throw Refusal("the database is busy or unavailable");
      if (!*id) throw Refusal("there is no such character");
      found(*id);
    };
    parts_.game->call_back("find_character", tell, otherwise);
  });
}

}  // namespace throng
