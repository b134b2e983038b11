#include "throng/client/client.hpp"

#include "throng/core/text.hpp"
#include "throng/net/messages.hpp"
#include "throng/replication/named_encoder.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr LinkLimits limits{.frame = size_t{256} << 20, .queue = size_t{1} << 20};

CharacterInfo info_of(const wire::Character& character) {
  return {from_wire(character.id()), character.name()};
}

void fill(wire::Credentials& credentials, const std::string& name, const std::string& password) {
  credentials.set_name(name);
  credentials.set_password(password);
}

}  // namespace

void Client::create_account(const std::string& name, const std::string& password, OnAnswer<> done) {
  wire::ClientMessage message;
  fill(*message.mutable_create_account(), name, password);
  log_in_with(message, std::move(done));
}

void Client::log_in(const std::string& name, const std::string& password, OnAnswer<> done) {
  wire::ClientMessage message;
  fill(*message.mutable_log_in(), name, password);
  log_in_with(message, std::move(done));
}

void Client::log_in_with_token(const std::string& token, OnAnswer<> done) {
  wire::ClientMessage message;
  message.set_token(token);
  log_in_with(message, std::move(done));
}

void Client::log_in_with(wire::ClientMessage& message, OnAnswer<> done) {
  disconnect();
  timers_ = std::make_shared<Client*>(this);
  later(1s, &Client::watch);
  reach_gate(message, [this, done = std::move(done)](const wire::Reply& reply) {
    if (!reply.has_problem()) stage_ = Stage::Lobby;
    if (link_ == LinkId{}) timers_.reset();
    if (done) done({reply.has_problem() ? std::optional(reply.problem()) : std::nullopt});
  });
}

void Client::reach_gate(wire::ClientMessage& message, OnReply done) {
  dial(options_.login);
  transmit(message, [this, done = std::move(done)](const wire::Reply& reply) {
    network_.close(std::exchange(link_, {}));
    if (reply.has_problem()) return done(reply);

    const wire::Admission& admission = reply.admission();
    dial({admission.host(), static_cast<uint16_t>(admission.port())});
    wire::ClientMessage hello;
    hello.mutable_hello()->set_ticket(admission.ticket());
    hello.mutable_hello()->set_encoding(options_.encoding);
    transmit(hello, done);
  });
}

void Client::list_characters(OnAnswer<std::vector<CharacterInfo>> done) {
  wire::ClientMessage message;
  message.set_list_characters(true);
  ask(message, std::move(done), [](const wire::Reply& reply, std::vector<CharacterInfo>& list) {
    for (const auto& each : reply.characters().characters()) list.push_back(info_of(each));
    return true;
  });
}

void Client::create_character(const std::string& name, OnAnswer<CharacterInfo> done) {
  wire::ClientMessage message;
  message.set_create_character(name);
  ask(message, std::move(done), [](const wire::Reply& reply, CharacterInfo& info) {
    info = info_of(reply.character());
    return true;
  });
}

void Client::enter(ObjectId character, OnAnswer<> done) {
  wire::ClientMessage message;
  to_wire(character, *message.mutable_enter());
  ask(message, [this, done = std::move(done)](const Answer<>& answer) {
    if (answer) stage_ = Stage::Playing;
    if (done) done(answer);
  });
}

void Client::play(const std::string& name, OnAnswer<> done) {
  if (!done) done = [](const Answer<>& /*answer*/) {};
  list_characters([this, name, done](const Answer<std::vector<CharacterInfo>>& listed) {
    if (!listed) return done({listed.problem});
    const std::string key = fold_case(std::string(trim(name)));
    for (const CharacterInfo& character : listed.value) {
      if (fold_case(character.name) == key) return enter(character.id, done);
    }

    create_character(name, [this, done](const Answer<CharacterInfo>& created) {
      if (!created) return done({created.problem});
      enter(created.value.id, done);
    });
  });
}

void Client::move(Vector3 position, std::optional<Vector3> rotation) {
  wire::ClientMessage message;
  wire::Move& move = *message.mutable_move();
  move.set_x(position.x);
  move.set_y(position.y);
  move.set_z(position.z);
  if (rotation) to_wire(*rotation, *move.mutable_rotation());
  send(message, {});
}

void Client::upload(const Object& object, std::string_view property, const Value& value,
                    OnAnswer<> done) {
  wire::ClientMessage message;
  named::add_upload(*message.mutable_upload(), object.id(), property, value);
  ask(message, std::move(done));
}

void Client::upload(const Object& object, std::string_view record, const RowEdit& edit,
                    OnAnswer<> done) {
  wire::ClientMessage message;
  named::add_upload(*message.mutable_upload(), object.id(), record, edit);
  ask(message, std::move(done));
}

void Client::say(wire::Channel channel, const std::string& text, const std::string& to,
                 OnAnswer<> done) {
  wire::ClientMessage message;
  message.mutable_say()->set_channel(channel);
  message.mutable_say()->set_text(text);
  message.mutable_say()->set_to(to);
  ask(message, std::move(done));
}

void Client::read_lazily(size_t bytes) {
  reads_lazily_ = bytes > 1;
  network_.set_limits(link_, {limits.frame, limits.queue, bytes});
}

void Client::hang_up() {
  if (stage_ == Stage::Playing) {
    wire::ClientMessage message;
    message.set_leave(true);
    transmit(message, {});
  }
  stage_ = Stage::Outside;
  timers_.reset();
  network_.close(std::exchange(link_, {}));
}

void Client::disconnect() {
  hang_up();
  end(problem(Problem::UNAVAILABLE, "the client hung up"));
}

Problem Client::unreadable_reply() {
  return problem(Problem::BAD_MESSAGE, "the reply is not of the expected type");
}

void Client::ask(wire::ClientMessage& message, OnAnswer<> done) {
  ask(message, std::move(done), [](const wire::Reply&, std::monostate&) { return true; });
}

void Client::send(wire::ClientMessage& message, OnReply on_reply) {
  if (link_ != LinkId{} && !resuming()) return transmit(message, std::move(on_reply));
  if (on_reply) on_reply(refusal(Problem::UNAVAILABLE, "the client is not connected"));
}

void Client::transmit(wire::ClientMessage& message, OnReply on_reply) {
  if (on_reply) {
    message.set_request(++last_request_);
    waiting_.emplace(last_request_, std::move(on_reply));
  }
  quiet_seconds_ = 0;
  network_.send(link_, framed(message));
}

void Client::dial(const Address& address) {
  dialled_ = address;
  silent_seconds_ = 0;
  reads_lazily_ = false;
  link_ = network_.connect(address, limits, *this,
                           {.tls = options_.tls, .from = options_.source_address});
}

void Client::on_frame(LinkId link, std::string_view frame) {
  silent_seconds_ = 0;
  if (frame.empty() || (tap && !tap(frame))) return;

  applying_ = true;
  const auto applied = parse(received_, frame) ? world_.apply(received_) : failure("not protobuf");
  applying_ = false;

  if (link != link_) return world_.clear();
  if (applied) return take(received_);
  end(problem(Problem::BAD_MESSAGE, "the server sent a bad frame: " + applied.error()));
}

void Client::take(const wire::ServerMessage& message) {
  using Message = wire::ServerMessage;
  switch (message.body_case()) {
    case Message::kArrival:
      arrival_ = {from_wire(message.arrival().character()), message.arrival().scene(),
                  message.arrival().width()};
      *resume_.mutable_character() = message.arrival().character();
      resume_.mutable_seat()->set_key(message.arrival().seat_key());
      if (on_arrival) on_arrival(arrival_);
      return;
    case Message::kCorrection:
      if (on_correction) on_correction(from_wire(message.correction()));
      return;
    case Message::kReply:
      if (const auto asked = waiting_.extract(message.reply().request())) {
        asked.mapped()(message.reply());
      }
      return;
    case Message::kEvent:
      if (const auto handler = event_handlers_.find(message.event().type());
          handler != event_handlers_.end()) {
        // A copy, because it may replace itself.
        const auto handle = handler->second;
        handle(message.event().body(), world_.find(from_wire(message.event().source())));
      }
      return;
    case Message::kChat:
      if (on_chat) on_chat(message.chat());
      return;
    case Message::kQueuePlace:
      if (on_queued) on_queued(message.queue_place());
      return;
    case Message::kPass: pass_ = message.pass(); return;
    case Message::kClose: return end(message.close());
    default: return;
  }
}

void Client::on_close(LinkId /*link*/, LinkEnd /*end*/, const std::string& detail) {
  end(problem(Problem::UNAVAILABLE, fmt::format("{}: {}", to_string(dialled_), detail)));
}

void Client::end(const Problem& why) {
  network_.close(std::exchange(link_, {}));
  const Stage was = stage_;
  const bool resumes =
      was == Stage::Playing && why.code() == Problem::UNAVAILABLE && options_.resume_for > 0s;
  if (resumes) {
    stage_ = Stage::Resuming;
    resuming_for_ = {};
    later({}, &Client::resume);
  } else if (was != Stage::Resuming) {
    stage_ = Stage::Outside;
    timers_.reset();
  }
  arrival_ = {};
  // An observer may hang up in the middle of a frame; `on_frame` then clears the copy.
  if (!applying_) world_.clear();

  const wire::Reply reply = refusal(why.code(), why.text());
  for (const auto& [request, on_reply] : std::exchange(waiting_, {})) on_reply(reply);
  const auto& tell = resumes ? on_interrupted : on_disconnect;
  if ((was == Stage::Lobby || was == Stage::Playing) && tell) tell(why);
}

}  // namespace throng
