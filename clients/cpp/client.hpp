#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/net/network.hpp"
#include "throng/replication/edits.hpp"
#include "throng/replication/mirror.hpp"

#include "client.pb.h"

namespace throng {

/// How a request ended: with a problem, or with a value.
template <class T = std::monostate>
struct Answer {
  explicit operator bool() const { return !problem; }

  std::optional<wire::Problem> problem;
  T value{};
};

/// Called exactly once, also if the connection is lost first. It may be empty.
template <class T = std::monostate>
using OnAnswer = std::function<void(const Answer<T>&)>;

struct CharacterInfo {
  ObjectId id;
  std::string name;
};

/// A player's connection to a realm, with a live copy of all that it sees. Nothing blocks, and
/// callbacks run on the thread that runs the Network. A callback may call anything on the Client,
/// but must not destroy it.
///
/// If the connection or a server is lost while playing, it finds its way back by itself.
class Client : private LinkHandler {
 public:
  struct Options {
    Address login;
    wire::Encoding encoding = wire::COMPACT;
    std::string source_address;  ///< The local IP address to connect from; empty for any.
    Tls::Shared tls;             ///< From Tls::for_client, if the realm has a certificate.
    Duration resume_for = 2min;  ///< How long to keep trying after a loss; zero for not at all.
  };

  Client(Network& network, Options options) : network_(network), options_(std::move(options)) {}
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() override { hang_up(); }

  // Each of these three goes through login to a gate, and ends in the lobby.

  void create_account(const std::string& name, const std::string& password, OnAnswer<> done);
  void log_in(const std::string& name, const std::string& password, OnAnswer<> done);
  void log_in_with_token(const std::string& token, OnAnswer<> done);

  /// The gate that login sent this client to.
  const Address& gate() const { return dialled_; }

  // In the lobby.

  void list_characters(OnAnswer<std::vector<CharacterInfo>> done);
  void create_character(const std::string& name, OnAnswer<CharacterInfo> done);

  /// When it succeeds, `player()` is there.
  void enter(ObjectId character, OnAnswer<> done);

  /// Enters the account's character of that name, creating it first if need be.
  void play(const std::string& name, OnAnswer<> done);

  // While playing.

  Mirror& world() { return world_; }

  /// The client's own character; null in the lobby, and for a moment between two games.
  Object* player() const { return world_.find(arrival_.character); }

  struct Arrival {
    ObjectId character;
    std::string scene;
    float width = 0;
  };
  const Arrival& arrival() const { return arrival_; }

  void move(Vector3 position, std::optional<Vector3> rotation = {});

  /// Writes an Upload property, or a row of an Upload record, of one of the client's own objects.
  /// The copy changes when the server has taken it.
  void upload(const Object& object, std::string_view property, const Value& value,
              OnAnswer<> done = {});
  void upload(const Object& object, std::string_view record, const RowEdit& edit,
              OnAnswer<> done = {});

  /// Sends one of the game's own requests. Name the reply's type, unless the rule returns nothing.
  template <class Reply = std::monostate, class Request>
  void call(const Request& request, std::type_identity_t<OnAnswer<Reply>> done = {}) {
    wire::ClientMessage message;
    message.mutable_call()->set_type(request.GetTypeName());
    message.mutable_call()->set_body(request.SerializeAsString());
    ask<Reply>(message, std::move(done), [](const wire::Reply& reply, Reply& value) {
      if constexpr (std::same_as<Reply, std::monostate>) {
        return true;
      } else {
        return value.ParseFromString(reply.body());
      }
    });
  }

  /// Calls `handler(event, source)` for each of the game's events of that type. `source` is the
  /// object that it was sent to the view of, or null.
  template <class Event, class Handler>
  void on(Handler handler) {
    event_handlers_[Event().GetTypeName()] = [handler](const std::string& body, Object* source) {
      Event event;
      if (event.ParseFromString(body)) handler(event, source);
    };
  }

  /// `to` is a character's name, for a whisper.
  void say(wire::Channel channel, const std::string& text, const std::string& to = {},
           OnAnswer<> done = {});

  /// Leaves input unread until that many bytes have come: cheaper, and late. For load tests.
  void read_lazily(size_t bytes);

  /// Logs out and hangs up, without calling `on_disconnect`.
  void disconnect();

  /// Whether it is between `on_interrupted` and `on_resumed`. Requests are refused meanwhile.
  bool resuming() const { return stage_ == Stage::Resuming; }

  /// The realm is full, and this client is that far from the front of the queue; 1 is next.
  std::function<void(uint32_t place)> on_queued;
  std::function<void(const Arrival&)> on_arrival;

  /// The server has put the character here; carry on from it.
  std::function<void(Vector3)> on_correction;
  std::function<void(const wire::ChatLine&)> on_chat;

  /// The connection was lost while playing. The copy is empty until `on_resumed`.
  std::function<void(const wire::Problem&)> on_interrupted;
  std::function<void()> on_resumed;

  /// The connection has ended for good, and the copy is empty.
  std::function<void(const wire::Problem&)> on_disconnect;

  /// Sees each frame first, and may return false to have it skipped. For measuring and testing.
  std::function<bool(std::string_view frame)> tap;

 private:
  enum class Stage : uint8_t { Outside, Lobby, Playing, Resuming };

  using OnReply = std::function<void(const wire::Reply&)>;

  /// `read` fills in the value from a reply that is not a problem, and says whether it could.
  template <class T, class Reader>
  void ask(wire::ClientMessage& message, OnAnswer<T> done, Reader read) {
    if (!done) return send(message, {});
    send(message, [done = std::move(done), read](const wire::Reply& reply) {
      Answer<T> answer;
      if (reply.has_problem()) {
        answer.problem = reply.problem();
      } else if (!read(reply, answer.value)) {
        answer.problem = unreadable_reply();
      }
      done(answer);
    });
  }

  static wire::Problem unreadable_reply();

  void on_open(LinkId /*link*/, const std::string& /*peer*/) override {}
  void on_frame(LinkId link, std::string_view frame) override;
  void on_close(LinkId link, LinkEnd end, const std::string& detail) override;

  void ask(wire::ClientMessage& message, OnAnswer<> done);
  void send(wire::ClientMessage& message, OnReply on_reply);
  void transmit(wire::ClientMessage& message, OnReply on_reply);
  void dial(const Address& address);
  void log_in_with(wire::ClientMessage& message, OnAnswer<> done);
  void reach_gate(wire::ClientMessage& message, OnReply done);
  void hang_up();
  void take(const wire::ServerMessage& message);
  void end(const wire::Problem& why);

  // In recovery.cpp.
  void later(Duration delay, void (Client::*action)());
  void watch();
  void resume();
  void on_resume_failed(const wire::Problem& why, bool at_login);

  Network& network_;
  Options options_;
  LinkId link_{};
  Address dialled_;
  Stage stage_ = Stage::Outside;
  std::string pass_;
  wire::Resume resume_;
  std::shared_ptr<Client*> timers_;  ///< Timers act only while this very pointer is held.
  int silent_seconds_ = 0;           ///< Since it last heard...
  int quiet_seconds_ = 0;            ///< ...and since it last spoke.
  bool reads_lazily_ = false;
  Duration resuming_for_{};
  bool applying_ = false;
  uint32_t last_request_ = 0;
  std::map<uint32_t, OnReply> waiting_;
  std::map<std::string, std::function<void(const std::string&, Object*)>> event_handlers_;
  Mirror world_;
  Arrival arrival_;
  wire::ServerMessage received_;
};

}  // namespace throng
