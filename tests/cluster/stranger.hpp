#pragma once

#include "throng/net/messages.hpp"

#include "cluster/cluster.hpp"
#include "cluster/player.hpp"

namespace throng::test {

/// A connection that sends whatever bytes it likes.
struct Stranger : LinkHandler {
  Stranger(Cluster& cluster, const Address& address, const Transport& transport = {})
      : cluster(cluster),
        link(cluster.loop.network().connect(address, {1 << 20, 8 << 20}, *this, transport)) {}
  Stranger(const Stranger&) = delete;
  ~Stranger() override { cluster.loop.network().close(link); }

  void on_open(LinkId /*link*/, const std::string& /*peer*/) override {}
  void on_frame(LinkId /*link*/, std::string_view frame) override {
    std::ignore = parse(last, frame);
  }
  void on_close(LinkId /*link*/, LinkEnd /*end*/, const std::string& /*why*/) override {
    ended = true;
  }

  wire::Reply ask(wire::ClientMessage message) {
    message.set_request(++requests);
    cluster.loop.network().send(link, framed(message));
    cluster.wait([&] { return last.reply().request() == requests || ended; });
    return last.reply();
  }

  /// Sends the bytes, and returns why the server then hung up.
  std::string provoke(const std::string& bytes) {
    cluster.loop.network().send(link, bytes);
    cluster.wait([&] { return ended; });
    return last.has_close() ? outcome(last.close()) : "no reason";
  }

  /// A hello with a good ticket.
  static wire::ClientMessage hello(Cluster& cluster) {
    wire::ClientMessage login;
    login.set_token(cluster.token_for("stranger"));
    wire::ClientMessage message;
    message.mutable_hello()->set_ticket(
        Stranger(cluster, cluster.login()).ask(login).admission().ticket());
    return message;
  }

  Cluster& cluster;
  LinkId link;
  wire::ServerMessage last;
  uint32_t requests = 0;
  bool ended = false;
};

}  // namespace throng::test
