#include <random>

#include "throng/runtime/crypto.hpp"
#include "throng/runtime/secrets.hpp"
#include "throng/runtime/tickets.hpp"

#include "cluster.pb.h"
#include "cluster/stranger.hpp"
#include "support/catch.hpp"
#include "support/deaf_crowd.hpp"
#include "support/relay.hpp"

namespace throng::test {
namespace {

/// One attempt, on a connection of its own from that address.
std::string try_password(Cluster& cluster, const std::string& from, const std::string& name,
                         const std::string& password, bool registers = false) {
  wire::ClientMessage message;
  wire::Credentials& credentials =
      registers ? *message.mutable_create_account() : *message.mutable_log_in();
  credentials.set_name(name);
  credentials.set_password(password);
  const wire::Reply reply = Stranger(cluster, cluster.login(), {.from = from}).ask(message);
  return reply.has_admission() ? "ok" : wire::Problem::Code_Name(reply.problem().code());
}

TEST_CASE("two hundred clients that never read cost little, and are dropped") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");
  DeafCrowd crowd({.login = cluster.login(),
                   .count = 200,
                   .token_secret = read_token_secret(cluster.folder / "data").or_throw()});
  REQUIRE(crowd.entered() == 200);

  double most_queued = 0;
  for (int round = 0; round < 120 && cluster.metric("gate-1", "clients") > 1; ++round) {
    for (int step = 0; step < 10; ++step) {
      crowd.step();
      cluster.loop.run_for(100ms);
    }
    most_queued =
        std::max(most_queued, cluster.metric("gate-1", R"(queue_depth{queue="client_bytes"})"));
    REQUIRE(ann.command("get me Name") == "Ann");
  }
  CHECK(cluster.metric("gate-1", R"(refusals_total{reason="TOO_SLOW"})") == 200);
  CHECK(most_queued > 0);
  CHECK(most_queued < 200 * 256 * 1024);
  CHECK(ann.interruptions == 0);
}

TEST_CASE(
    "a client on 64 KB/s among a thousand busy objects gets the nearest first, and converges") {
  Cluster cluster;
  const Relay narrows(cluster.port_base + 3, 64'000);
  cluster.environment["THRONG_GATE_ADVERTISE"] = fmt::format("127.0.0.1:{}", narrows.port());
  cluster.start();
  Player ann(cluster, "Ann", wire::NAMED);
  std::vector<float> distances;
  ann.client.world().on_enter = [&](Object& dog) {
    distances.push_back(dog.get(builtin::position).x - 300);
  };

  ann.command("pack me 1000");
  ann.command("set me Position 300,0,0");
  cluster.wait([&] { return distances.size() >= 1000 && ann.client.world().size() < 500; });
  CHECK(std::is_sorted(distances.begin(), distances.begin() + 1000));
  for (const Object* seen : ann.client.world().objects())
    CHECK(seen->get(builtin::position).x < 330);

  ann.command("set me Mood still");
  cluster.wait([&] {
    return std::ranges::count_if(ann.client.world().objects(), [](const Object* dog) {
             return dog->is_a("Pet") && dog->get("Tricks") == Value(int64_t{-1});
           }) == 1000;
  });
  CHECK(ann.interruptions == 0);
}

TEST_CASE("silent and random connections are closed with a reason") {
  Cluster cluster;
  cluster.environment["THRONG_CLIENTS_IDLE_SECONDS"] = "5";
  cluster.start();
  Player quiet(cluster, "Quiet");
  Stranger mute(cluster, cluster.gate());
  Stranger truncated(cluster, cluster.gate());
  Stranger idle(cluster, cluster.gate());
  idle.ask(Stranger::hello(cluster));

  std::mt19937 random(1);
  for (int i = 0; i < 50; ++i) {
    std::string noise(10'000, '\0');
    std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
    CHECK(Stranger(cluster, i % 2 == 0 ? cluster.gate() : cluster.login()).provoke(noise) !=
          "no reason");
  }

  CHECK(idle.provoke("") == "TOO_SLOW: nothing came for 5 s, not even a ping");
  CHECK(truncated.provoke("\x40part of a frame") == "TOO_SLOW: no hello came within 10 s");
  CHECK(mute.provoke("") == "TOO_SLOW: no hello came within 10 s");
  CHECK(quiet.command("get me Name") == "Quiet");
  CHECK(cluster.metric("gate-1", "connections") == 1);
}

TEST_CASE("an expired ticket is refused, and a pass is not a ticket") {
  Cluster cluster;
  const std::string secret = cluster.environment["THRONG_CLUSTER_SECRET"] = std::string(32, 's');
  cluster.start();
  wire::ClientMessage hello = Stranger::hello(cluster);
  wire::Ticket good;
  REQUIRE(parse(good, hello.hello().ticket().substr(crypto::signature_size)));

  const WallTime now = WallTime::clock::now();
  hello.mutable_hello()->set_ticket(issue_ticket(secret, {"token:a"}, good.gate(), 1, now - 32s));
  CHECK_THAT(Stranger(cluster, cluster.gate()).provoke(framed(hello)),
             says("DENIED: the ticket has expired"));
  hello.mutable_hello()->set_ticket(issue_pass(secret, {"token:a"}, good.gate(), now));
  CHECK_THAT(Stranger(cluster, cluster.gate()).provoke(framed(hello)), says("DENIED"));

  wire::ClientMessage resume;
  resume.set_pass(issue_pass(secret, {"token:a"}, 0, now - 182s));
  CHECK_THAT(Stranger(cluster, cluster.login()).ask(resume).problem().text(), says("has expired"));

  INFO("a good pass skips the queue, so it may only resume");
  resume.set_pass(issue_pass(secret, {"token:a"}, 0, now));
  hello.mutable_hello()->set_ticket(
      Stranger(cluster, cluster.login()).ask(resume).admission().ticket());
  Stranger jumper(cluster, cluster.gate());
  jumper.ask(hello);
  wire::ClientMessage list;
  list.set_list_characters(true);
  CHECK_THAT(jumper.provoke(framed(list)), says("a pass only resumes"));
}

TEST_CASE("forbidden writes and impossible moves change nothing, and are counted") {
  Cluster cluster;
  cluster.start();
  Player ann(cluster, "Ann");
  Player bob(cluster, "Bob");
  ann.sync();
  const auto upload = [&](const Object& object, const char* property, const Value& value) {
    return outcome(
        ann.await([&](auto done) { ann.client.upload(object, property, value, done); }).problem);
  };

  CHECK_THAT(upload(ann.self(), "Gold", int64_t{9}), says("REFUSED"));
  CHECK_THAT(upload(*ann.sees(bob.id()), "Motto", "mine"), says("REFUSED"));
  CHECK_THAT(upload(ann.self(), "Zoom", std::nan("")), says("REFUSED"));
  ann.client.move({100'000, 0, 0});
  ann.client.move({std::nanf(""), 0, 0});
  CHECK(ann.command("get me Position") == "0,0,0");
  CHECK(cluster.metric("game-1", R"(refusals_total{reason="REFUSED"})") == 3);
  CHECK(cluster.metric("game-1", R"(refusals_total{reason="BAD_MOVE"})") == 2);
}

TEST_CASE("guessing is throttled by address and by account, and cannot lock the owner out") {
  Cluster cluster;
  cluster.start();
  REQUIRE(try_password(cluster, "127.1.0.1", "ann", "her password", true) == "ok");

  std::map<std::string, int> outcomes;
  for (int i = 0; i < 60; ++i)
    ++outcomes[try_password(cluster, "127.2.0.1", fmt::format("name{}", i), "guess")];
  CHECK(outcomes["DENIED"] >= 20);
  CHECK(outcomes["TOO_FAST"] > 20);

  outcomes.clear();
  for (int i = 1; i <= 40; ++i)
    ++outcomes[try_password(cluster, fmt::format("127.3.0.{}", i), "ANN", "guess")];
  CHECK(outcomes["DENIED"] >= 10);
  CHECK(outcomes["TOO_FAST"] > 15);

  for (int i = 0; i < 25; ++i)
    REQUIRE(try_password(cluster, "127.1.0.1", "ann", "her password") == "ok");
}

TEST_CASE("connections are limited by address, which a balancer may give in a PROXY header") {
  Cluster cluster;
  cluster.environment["THRONG_CLIENTS_PER_ADDRESS"] = "2";
  const bool proxied = GENERATE(false, true);
  cluster.environment["THRONG_CLIENTS_PROXY_PROTOCOL"] = proxied ? "ON" : "off";
  cluster.start();

  std::deque<Stranger> open;
  const auto knock = [&](const std::string& address) {
    Stranger& stranger =
        open.emplace_back(cluster, cluster.login(), Transport{.from = proxied ? "" : address});
    if (proxied) {
      cluster.loop.network().send(stranger.link,
                                  fmt::format("PROXY TCP4 {} 127.0.0.1 5 6\r\n", address));
    }
    wire::ClientMessage message;
    message.set_token(cluster.token_for("a"));
    return stranger.ask(message).has_admission() ? "ok" : outcome(stranger.last.close());
  };

  for (const char* address : {"127.1.0.1", "127.1.0.1", "127.1.0.2"}) CHECK(knock(address) == "ok");
  CHECK(knock("127.1.0.1") == "TOO_FAST: over 2 connections from one address");
  open.pop_front();
  cluster.wait([&] { return knock("127.1.0.1") == "ok"; });

  const std::string refusal =
      Stranger(cluster, cluster.login())
          .provoke(proxied ? "\x02\x08\x01" : "PROXY TCP4 " + std::string(99, '1'));
  CHECK_THAT(refusal, says(proxied ? "no reason" : "BAD_MESSAGE"));
}

TEST_CASE("a full realm queues logins in order, and tells them their places") {
  Cluster cluster;
  cluster.environment["THRONG_LOGIN_CAPACITY"] = "1";
  cluster.start();
  Player ann(cluster, "Ann");

  std::deque<Player> waiting;
  std::vector<uint32_t> places(2);
  std::vector<size_t> admitted;
  for (size_t i = 0; i < 2; ++i) {
    Player& player = waiting.emplace_back(cluster);
    player.client.on_queued = [&places, i](uint32_t place) { places[i] = place; };
    player.client.log_in_with_token(cluster.token_for(std::to_string(i)),
                                    [&admitted, i](const Answer<>& answer) {
                                      if (answer) admitted.push_back(i);
                                    });
    cluster.wait([&] { return places[i] == i + 1; });
  }

  CHECK(admitted.empty());

  ann.client.disconnect();
  cluster.wait([&] { return places[1] == 1 && !admitted.empty(); });
  CHECK(admitted == std::vector<size_t>{0});
  waiting[0].client.disconnect();
  cluster.wait([&] { return admitted.size() == 2; });
}

}  // namespace
}  // namespace throng::test
