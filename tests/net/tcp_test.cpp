#include <list>

#include "throng/net/event_loop.hpp"
#include "throng/net/frames.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

struct Recorder : LinkHandler {
  void on_open(LinkId id, const std::string& /*peer*/) override { link = id; }
  void on_frame(LinkId /*id*/, std::string_view frame) override { frames.emplace_back(frame); }
  void on_close(LinkId id, LinkEnd how, const std::string& /*detail*/) override {
    end = how;
    if (last_words) last_words(id);
  }

  LinkId link{};
  std::vector<std::string> frames;
  std::optional<LinkEnd> end;
  std::function<void(LinkId)> last_words;
};

std::string frame_of(const std::string& text) {
  std::string frame;
  append_varint(frame, text.size());
  return frame + text;
}

struct Pair {
  void wait(const std::function<bool()>& condition) {
    REQUIRE(loop.run_until(condition, patience));
  }

  static constexpr LinkLimits limits{.frame = 1 << 20, .queue = 4 << 20};

  EventLoop loop;
  Network& network = loop.network();
  Recorder server;
  Recorder client;
  uint16_t port = network.listen({"127.0.0.1", 0}, limits, server, {}).or_throw();
};

TEST_CASE_METHOD(Pair, "frames arrive whole and in order, however the bytes are cut") {
  const LinkId link = network.connect({"localhost", port}, limits, client, {});
  const std::vector<std::string> sent{"a", "", std::string(300, 'b'), std::string(1 << 20, 'c'),
                                      "d"};
  std::string bytes;
  for (const std::string& text : sent) bytes += frame_of(text);

  for (size_t at = 0, piece = 1; at < bytes.size(); at += piece++) {
    network.send(link, bytes.substr(at, piece));
    loop.poll();
  }
  network.close(link);
  wait([&] { return server.end.has_value(); });
  CHECK(server.frames == sent);
}

TEST_CASE_METHOD(Pair, "an oversized frame ends the link from its length alone, with last words") {
  server.last_words = [&](LinkId link) { network.send(link, frame_of("too big")); };
  const std::string start = GENERATE(std::string("\x81\x80\x40"), std::string(10, '\xff'));
  network.send(network.connect({"127.0.0.1", port}, limits, client, {}), start);

  wait([&] { return client.end.has_value(); });
  CHECK(server.end == LinkEnd::Garbled);
  CHECK(client.frames == std::vector<std::string>{"too big"});
}

TEST_CASE_METHOD(Pair, "a peer that does not read fills a bounded queue and is dropped") {
  loop.paced_network().connect({"127.0.0.1", port}, limits, client, {});
  wait([&] { return server.link != LinkId{}; });

  const std::string frame = frame_of(std::string(1 << 16, 'x'));
  wait([&] {
    for (int i = 0; i < 16; ++i) network.send(server.link, frame);
    return server.end.has_value();
  });
  CHECK(server.end == LinkEnd::Clogged);
}

TEST_CASE_METHOD(Pair, "a batch of writes waits for no peer, and each gets all of its bytes") {
  std::list<Recorder> readers(20);
  std::vector<Network::Write> writes;
  const std::string frame = frame_of(std::string(900'000, 'x'));
  for (Recorder& reader : readers) {
    server.link = {};
    loop.paced_network().connect({"127.0.0.1", port}, limits, reader, {});
    wait([&] { return server.link != LinkId{}; });
    network.set_limits(server.link, {.frame = 1, .queue = 64 << 20});
    writes.push_back({server.link, frame});
  }

  for (int round = 0; round < 8; ++round) network.send_each(writes);
  wait([&] {
    loop.poll_paced();
    return std::ranges::all_of(readers,
                               [](const Recorder& reader) { return reader.frames.size() == 8; });
  });
  for (const Recorder& reader : readers) CHECK((frame_of(reader.frames.back()) == frame));
}

TEST_CASE_METHOD(Pair, "a taken port and a refused connection are reported") {
  CHECK_THAT(error_of(network.listen({"127.0.0.1", port}, limits, server, {})),
             says(fmt::format("cannot listen on 127.0.0.1:{}: Address already in use", port)));

  network.connect({"127.0.0.1", free_ports()}, limits, client, {});
  wait([&] { return client.end.has_value(); });
  CHECK(client.link == LinkId{});
}

TEST_CASE("addresses are read with and without a port") {
  CHECK(Address::parse("gate.local:80").or_throw() == Address{"gate.local", 80});
  CHECK(Address::parse("[::1]", 7).or_throw() == Address{"::1", 7});
  CHECK(to_string(Address{"::1", 7}) == "[::1]:7");
  for (const char* bad : {"host", "host:0", "host:65536", "host:8x", ":80", "::1", "a/b:1"}) {
    CHECK_FALSE(Address::parse(bad));
  }
}

}  // namespace
}  // namespace throng::test
