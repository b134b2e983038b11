#pragma once

#include <optional>

#include "throng/client/client.hpp"

#include "cluster/testbed.hpp"

namespace throng::test {

/// "ok", or the problem's code and text.
std::string outcome(const std::optional<wire::Problem>& problem);

/// A real client whose requests wait for their answers, and which notes all that it hears.
class Player {
 public:
  /// It does not connect yet.
  explicit Player(Testbed& cluster, wire::Encoding encoding = wire::COMPACT);

  /// Logs in with a token, and enters the character of that name.
  Player(Testbed& cluster, const std::string& name, wire::Encoding encoding = wire::COMPACT);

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

  /// The same without waiting. The answer appears in what it returns.
  std::shared_ptr<std::optional<std::string>> begin(const std::string& line);

  void travel(const std::string& scene);

  /// Waits until it is in a scene whose name starts so.
  void arrive(const std::string& scene);
  std::string say(wire::Channel channel, const std::string& text, const std::string& to = {});

  /// Waits for a round trip through the game, after which all that came before has arrived.
  void sync() { command("get me Name"); }

  ObjectId id() const { return client.arrival().character; }
  Object& self() const;
  Object* sees(ObjectId other) { return client.world().find(other); }

  /// A property of its own, as its copy has it.
  std::string get(std::string_view property) const { return to_string(self().get(property)); }

  Network& network;
  Client client;
  int interruptions = 0;
  int resumes = 0;
  std::string received;
  std::vector<std::string> heard;  ///< Events and chat.
  std::vector<Vector3> corrections;
  std::optional<wire::Problem> closed;

 private:
  Testbed& cluster_;
};

}  // namespace throng::test
