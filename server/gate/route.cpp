#include "throng/gate/route.hpp"

namespace throng {

void Route::open(GateClient& client, const wire::Open& open) {
  client.route = this;
  client.position_in_route = clients_.size();
  clients_.push_back(&client);

  wire::ClusterMessage message;
  *message.mutable_open() = open;
  peers_.send(game_.link, message);
}

void Route::remove(GateClient& client, bool tell_game) {
  clients_.back()->position_in_route = client.position_in_route;
  clients_[client.position_in_route] = clients_.back();
  clients_.pop_back();
  client.route = nullptr;
  client.view.members.clear();
  if (tell_game) closed_.push_back(client.session());
}

void Route::forward(const GateClient& client, std::string_view frame) {
  wire::Input& input = *input_.mutable_input();
  input.add_sessions(client.session());
  input.add_frames()->assign(frame);
}

void Route::flush() {
  if (input_.has_input()) peers_.send(game_.link, input_);
  input_.Clear();

  // After the input, which may hold a client's last requests.
  for (const uint64_t session : closed_) {
    wire::ClusterMessage message;
    message.set_closed(session);
    peers_.send(game_.link, message);
  }
  closed_.clear();
}

}  // namespace throng
