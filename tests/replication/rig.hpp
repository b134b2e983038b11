#pragma once

#include <list>

#include "throng/net/frames.hpp"
#include "throng/replication/fanout.hpp"
#include "throng/replication/mirror.hpp"
#include "throng/replication/replicator.hpp"
#include "throng/scene/scenes.hpp"

namespace throng::test {

/// A game's objects, its gates' fan-out and its clients' copies, joined without sockets.
struct Rig {
  struct Watcher {
    Object* character;
    LinkId gate;
    uint64_t session;
    Viewer* viewer;
    GateView view;
    Mirror copy;
    std::string received;            ///< Every byte.
    std::vector<std::string> chats;  ///< Stands in for every kind of queued message.
  };

  explicit Rig(const Declarations& declarations) : registry(Registry::build(declarations)) {}

  Watcher& watch(Object& character, wire::Encoding encoding, uint64_t gate = 1) {
    const auto link = static_cast<LinkId>(gate);
    Viewer& viewer = replicator.add_viewer(character, link, ++sessions, encoding);
    viewer.send_unheld(replicator.schema_frame());
    character.set_pinned(true);
    return watchers.emplace_back(&character, link, sessions, &viewer, GateView{encoding});
  }

  /// `boundary` is false while a save batch is in flight.
  void tick(bool boundary = true) {
    publish(boundary);
    end_tick();
  }

  void publish(bool boundary) {
    replicator.publish(boundary, [&](LinkId gate, const wire::ClusterMessage& message) {
      batch_bytes += message.ByteSizeLong();
      last_batch = message.batch();
      fanouts[gate].load(last_batch);
      for (Watcher& watcher : watchers) {
        if (watcher.gate == gate) deliver(watcher);
      }
    });
  }

  void end_tick() {
    scenes.end_tick();
    objects.end_tick();
  }

  void deliver(Watcher& watcher) {
    const auto& deliveries = fanouts[watcher.gate].deliveries();
    const auto found = std::ranges::find(deliveries, watcher.session, &Delivery::session);
    std::string bytes;
    fanouts[watcher.gate].write(watcher.view, found == deliveries.end() ? nullptr : &*found, bytes);
    watcher.received += bytes;

    std::string_view rest = bytes;
    for (std::string_view frame; take_frame(rest, rest.size(), frame) == Framing::Whole;) {
      wire::ServerMessage message;
      ensure(parse(message, frame), "a frame is a ServerMessage");
      watcher.copy.apply(message).or_throw();
      if (message.has_chat()) watcher.chats.push_back(message.chat().text());
    }
    ensure(rest.empty(), "a write holds whole frames");
  }

  static std::string chat(const std::string& text) {
    wire::ServerMessage message;
    message.mutable_chat()->set_text(text);
    return framed(message);
  }

  std::unique_ptr<const Registry> registry;
  Objects objects{*registry, IdSource(7)};
  Guard guard{[](const std::string& text) { throw Error("{}", text); }};
  Timers timers{Time(), guard};
  Scenes scenes{objects, timers, guard};
  Replicator replicator{scenes};
  std::map<LinkId, Fanout> fanouts;
  std::list<Watcher> watchers;
  uint64_t sessions = 0;
  wire::Batch last_batch;
  size_t batch_bytes = 0;
};

}  // namespace throng::test
