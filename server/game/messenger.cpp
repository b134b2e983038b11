#include "throng/game/messenger.hpp"

#include "throng/core/text.hpp"
#include "throng/game/answers.hpp"
#include "throng/runtime/names.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr size_t longest_line = 1024;
constexpr Rate chat_rate{.per_second = 1, .burst = 10};

wire::Reply not_online() {
  return refusal(Problem::REFUSED, "nobody of that name is online");
}

wire::Reply realm_unavailable() {
  return refusal(Problem::UNAVAILABLE, "chat beyond this server is unavailable just now");
}

std::string chat_frame(const Session& speaker, wire::Channel channel, const std::string& text) {
  wire::ServerMessage message;
  wire::ChatLine& line = *message.mutable_chat();
  line.set_channel(channel);
  line.set_text(text);
  line.set_sender(speaker.character.name());
  *line.mutable_sender_id() = speaker.character.id();
  return framed(message);
}

}  // namespace

std::string event_frame(const Packet& event, ObjectId source) {
  wire::ServerMessage message;
  message.mutable_event()->set_type(event.type);
  message.mutable_event()->set_body(event.body);
  if (source) to_wire(source, *message.mutable_event()->mutable_source());
  return framed(message);
}

void Messenger::to_player(const Object& player, std::string_view frames) {
  if (Session* session = players_.session_of(player.id())) session->send(frames);
}

void Messenger::to_scene(const Scene& scene, std::string_view frames) {
  for (const Object* player : game_.players_in(scene)) to_player(*player, frames);
}

void Messenger::to_realm(const std::string& frames) {
  replicator_.send_to_all(frames);
  wire::ClusterMessage message;
  message.set_to_realm(frames);
  peers_.send_to_world(message);
}

void Messenger::say(Session& speaker, uint32_t request, const wire::Say& say, Time now) {
  const auto reply = [&](wire::Reply answer) {
    sessions_.reply(speaker, request, std::move(answer));
  };

  const std::string text(trim(say.text()));
  if (text.empty() || text.size() > longest_line || printable(text) != text) {
    return reply(refusal(Problem::REFUSED,
                         fmt::format("a line is 1 to {} bytes of printable text", longest_line)));
  }
  if (!speaker.chatting.spend(1, chat_rate, now)) {
    return reply(refusal(Problem::TOO_FAST, "chat is limited to one line a second"));
  }
  const Game::Answer reviewed = game_.review_chat(*speaker.player, text);
  if (reviewed.kind != Game::Answer::Kind::Done) return reply(reply_for(speaker, reviewed));
  if (reviewed.stored) speaker.viewer->hold();

  const std::string line = chat_frame(speaker, say.channel(), reviewed.text);
  switch (say.channel()) {
    case wire::NEARBY: replicator_.send_to_view(*speaker.player, line); return reply({});
    case wire::WHISPER: return whisper(speaker, request, say.to(), line);
    case wire::REALM:
      if (!peers_.has_world()) return reply(realm_unavailable());
      to_realm(line);
      return reply({});
    default: return reply(refusal(Problem::REFUSED, "there is no such channel"));
  }
}

void Messenger::whisper(Session& speaker, uint32_t request, const std::string& to,
                        const std::string& line) {
  const auto name = Name::parse(to);
  if (!name) return sessions_.reply(speaker, request, not_online());
  if (Session* listener = players_.session_named(name->key)) {
    listener->send(line);
    return sessions_.reply(speaker, request);
  }
  if (!peers_.has_world()) return sessions_.reply(speaker, request, realm_unavailable());

  whispers_[++last_whisper_] = {speaker.shared_from_this(), request};
  wire::ClusterMessage message;
  message.mutable_whisper()->set_to(name->key);
  message.mutable_whisper()->set_line(line);
  message.mutable_whisper()->set_number(last_whisper_);
  peers_.send_to_world(message);
}

void Messenger::on_relay(const wire::ClusterMessage& message) {
  if (message.has_to_realm()) return replicator_.send_to_all(message.to_realm());

  if (message.has_whisper()) {
    Session* listener = players_.session_named(message.whisper().to());
    if (listener) listener->send(message.whisper().line());
  } else if (const auto asked = whispers_.extract(message.whisper_result().number())) {
    answer(asked.mapped(), message.whisper_result().online() ? wire::Reply() : not_online());
  }
}

void Messenger::on_world_lost() {
  for (const auto& [number, asker] : std::exchange(whispers_, {})) {
    answer(asker, realm_unavailable());
  }
}

void Messenger::answer(const Asker& asker, wire::Reply reply) {
  sessions_.reply(*asker.session, asker.request, std::move(reply));
}

}  // namespace throng
