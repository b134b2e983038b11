#include "cluster/player.hpp"

#include "throng/core/text.hpp"

#include "probe.pb.h"
#include "support/catch.hpp"

namespace throng::test {

std::string outcome(const std::optional<wire::Problem>& problem) {
  if (!problem) return "ok";
  return fmt::format("{}: {}", wire::Problem::Code_Name(problem->code()), problem->text());
}

Player::Player(Testbed& cluster, wire::Encoding encoding)
    : network(cluster.network_for_client()),
      client(network, {.login = cluster.login(), .encoding = encoding, .tls = cluster.tls}),
      cluster_(cluster) {
  client.tap = [this](std::string_view frame) {
    received += frame;
    return true;
  };
  client.on<probe::Text>([this](const probe::Text& event, const Object* source) {
    heard.push_back(event.text() + (source ? " from " + source->get(builtin::name) : ""));
  });
  client.on_chat = [this](const wire::ChatLine& line) {
    heard.push_back(line.sender() + ": " + line.text());
  };
  client.on_correction = [this](Vector3 position) { corrections.push_back(position); };
  client.on_interrupted = [this](const wire::Problem& /*why*/) { ++interruptions; };
  client.on_resumed = [this] { ++resumes; };
  client.on_disconnect = [this](const wire::Problem& why) { closed = why; };
}

Player::Player(Testbed& cluster, const std::string& name, wire::Encoding encoding)
    : Player(cluster, encoding) {
  join(name);
}

std::string Player::log_in(const std::string& account) {
  return outcome(await([&](auto done) {
                   client.log_in_with_token(cluster_.token_for(account), done);
                 }).problem);
}

std::string Player::play(const std::string& name) {
  return outcome(await([&](auto done) { client.play(name, done); }).problem);
}

void Player::join(const std::string& name) {
  std::string result;
  cluster_.wait([&] {
    result = log_in(name);
    if (result == "ok") result = play(name);
    return !result.starts_with("UNAVAILABLE") && !result.contains("another gate");
  });
  REQUIRE(result == "ok");
  closed.reset();
}

std::shared_ptr<std::optional<std::string>> Player::begin(const std::string& line) {
  probe::Command request;
  for (const std::string_view word : split(line, " ")) request.add_words(std::string(word));
  auto text = std::make_shared<std::optional<std::string>>();
  client.call<probe::Text>(request, [text](const Answer<probe::Text>& answer) {
    *text = answer ? answer.value.text() : outcome(answer.problem);
  });
  return text;
}

std::string Player::command(const std::string& line) {
  const auto text = begin(line);
  cluster_.wait([&] { return text->has_value(); });
  return **text;
}

void Player::travel(const std::string& scene) {
  REQUIRE(command("travel me " + scene).empty());
  arrive(scene);
}

void Player::arrive(const std::string& scene) {
  // The copy may still be that of a scene which it has already left.
  do {
    cluster_.wait([&] { return client.arrival().scene.starts_with(scene) && client.player(); });
  } while (command("get me Name").starts_with("UNAVAILABLE"));
}

std::string Player::say(wire::Channel channel, const std::string& text, const std::string& to) {
  return outcome(await([&](auto done) { client.say(channel, text, to, done); }).problem);
}

Object& Player::self() const {
  if (!client.player()) throw Error("the player is not in the world");
  return *client.player();
}

}  // namespace throng::test
