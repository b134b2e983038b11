#pragma once

#include <optional>

#include "throng/client/client.hpp"

#include "cluster/cluster.hpp"

namespace throng::test {

/// "ok", or the problem's code and text.
std::string outcome(const std::optional<wire::Problem>& problem);

/// A real client whose requests wait for their answers, and which notes all that it hears.
class Player {
 public:
  /// It does not connect yet.
  explicit Player(Cluster& cluster, wire::Encoding encoding = wire::COMPACT);

  /// Logs in with a token, and enters the character of that name.
  Player(Cluster& cluster, const std::string& name, wire::Encoding encoding = wire::COMPACT);

  /// Calls `request(callback)`, and waits for the callback.
  template <class T = std::monostate, class Request>
  Answer<T> await(Request request) {
    std::optional<Answer<T>> answer;
    request([&](const Answer<T>& given) { answer = given; });
    cluster_.wait([&] { return answer.has_value(); });
    return answer.value_or(Answer<T>{});
  }

  std::string log_in(const std::string& account);
  std::string play(const std::string& name);

  /// Logs in and plays, trying again for as long as the cluster says that it is unavailable.
  void join(const std::string& name);

  /// Sends a command to the probe rules. Returns their answer, or "CODE: text".
  std::string command(const std::string& line);
  std::string say(wire::Channel channel, const std::string& text, const std::string& to = {});

  /// Waits for a round trip through the game, after which all that came before has arrived.
  void sync() { command("get me Name"); }

  ObjectId id() const { return client.arrival().character; }
  Object& self() const;
  Object* sees(ObjectId other) { return client.world().find(other); }

  Client client;
  std::string received;
  std::vector<std::string> heard;  ///< Events and chat.
  std::vector<Vector3> corrections;
  std::optional<wire::Problem> closed;

 private:
  Cluster& cluster_;
};

}  // namespace throng::test
