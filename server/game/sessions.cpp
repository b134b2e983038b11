#include "throng/game/sessions.hpp"

#include "throng/core/prefetch.hpp"
#include "throng/net/messages.hpp"

namespace throng {

Session& Sessions::open(LinkId gate, const wire::Open& open) {
  auto session = std::make_shared<Session>();
  session->gate = gate;
  session->id = open.session();
  session->account = open.account();
  session->by_pass = open.by_pass();
  session->since = from_unix_ms(open.since());
  session->encoding = open.encoding();

  const auto [entry, is_new] = sessions_.try_emplace({gate, open.session()}, std::move(session));
  ensure(is_new, "a gate opens a session once");
  return *entry->second;
}

void Sessions::on_redirected(LinkId gate, const wire::ClusterMessage& answer) {
  redirects_.extract(gate);
  peers_.send(gate, answer);
}

Session* Sessions::find(LinkId gate, uint64_t id) const {
  const auto found = sessions_.find({gate, id});
  return found == sessions_.end() ? nullptr : found->second.get();
}

void Sessions::prefetch_players(LinkId gate, std::span<const uint64_t> ids) {
  prefetching_.clear();
  for (const uint64_t id : ids) {
    if (const Session* session = find(gate, id)) prefetching_.push_back(session);
  }
  for (const Session* session : prefetching_) prefetch(session);
  for (const Session* session : prefetching_) prefetch(session->player);
  for (const Session* session : prefetching_) {
    if (!session->player) continue;
    session->player->slots().prefetch();
    prefetch(session->player->find_node());
  }
}

std::vector<std::shared_ptr<Session>> Sessions::list(LinkId gate) const {
  std::vector<std::shared_ptr<Session>> found;
  for (const auto& [key, session] : sessions_) {
    if (gate == LinkId{} || session->gate == gate) found.push_back(session);
  }
  std::ranges::sort(found, {}, [](const auto& each) { return std::pair(each->gate, each->id); });
  return found;
}

void Sessions::send(LinkId gate, uint64_t id, std::string frames) {
  if (frames.empty()) return;
  wire::ClusterMessage message;
  message.mutable_send()->set_session(id);
  message.mutable_send()->set_frames(std::move(frames));
  peers_.send(gate, message);
}

void Sessions::reply(Session& session, uint32_t request, wire::Reply reply) {
  if (reply.has_problem()) metrics_.count_refusal(wire::Problem::Code_Name(reply.problem().code()));
  if (session.viewer) return session.viewer->send(reply_frame(request, std::move(reply)));
  send(session.gate, session.id, reply_frame(request, std::move(reply)));
}

void Sessions::clear_view(const Session& session) {
  wire::ClusterMessage message;
  message.set_clear_view(session.id);
  peers_.send(session.gate, message);
}

void Sessions::forget(Session& session) {
  if (std::exchange(session.open, false)) sessions_.erase({session.gate, session.id});
}

void Sessions::dismiss(Session& session, wire::Problem reason) {
  if (!session.open) return;
  wire::ClusterMessage message;
  message.mutable_dismiss()->set_session(session.id);
  *message.mutable_dismiss()->mutable_reason() = std::move(reason);
  peers_.send(session.gate, message);
  forget(session);
}

void Sessions::redirect(Session& session, uint64_t game, const wire::Journey* journey) {
  wire::ClusterMessage message;
  wire::Redirect& redirect = *message.mutable_redirect();
  redirect.set_session(session.id);
  redirect.set_game(game);
  if (journey) *redirect.mutable_journey() = *journey;
  redirects_.insert(session.gate);
  peers_.send(session.gate, message);
  forget(session);
}

}  // namespace throng
