#include "throng/gate/route.hpp"

#include "throng/net/frames.hpp"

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
  client.reset_view();
  if (tell_game) after_input_.emplace_back().set_closed(client.session());
}

void Route::on_redirected(uint64_t session) {
  unsettled_.insert(session);
  after_input_.emplace_back().set_redirected(session);
}

void Route::limit_view(const GateClient& client) {
  wire::ViewLimit& limit = *after_input_.emplace_back().mutable_view_limit();
  limit.set_session(client.session());
  if (const auto objects = client.pace.limit()) limit.set_objects(*objects);
}

void Route::forward(const GateClient& client, std::string_view frame) {
  wire::Input& input = *input_.mutable_input();
  input.add_sessions(client.session());
  append_varint(*input.mutable_frames(), frame.size());
  input.mutable_frames()->append(frame);
}

void Route::flush() {
  if (input_.has_input()) peers_.send(game_.link, input_);
  input_.Clear();

  // After the input, which may hold a client's last requests.
  for (const wire::ClusterMessage& message : after_input_) peers_.send(game_.link, message);
  after_input_.clear();
}

}  // namespace throng
