#pragma once

#include <array>
#include <functional>
#include <map>

#include "throng/core/objects.hpp"
#include "throng/net/network.hpp"
#include "throng/replication/owner_stream.hpp"
#include "throng/replication/view.hpp"

#include "cluster.pb.h"

namespace throng {

/// One client that plays a character.
class Viewer {
 public:
  Viewer(Object& character, LinkId gate, uint64_t session, wire::Encoding encoding, uint32_t number,
         Encoder& encoder, OwnerStream::Owners& owners)
      : character_(character),
        gate_(gate),
        session_(session),
        encoding_(encoding),
        view_(character, number),
        own_(character, encoding, encoder, owners) {}

  /// Queues framed ServerMessages behind the character's uncommitted Save changes.
  void send(std::string_view frames) { own_.send(frames); }

  /// Makes what is queued wait for every Save change up to now, whoever's it is.
  void hold() { own_.hold(); }

  /// Sends them at the end of this tick, whatever is held.
  void send_unheld(std::string_view frames) { unheld_ += frames; }

  void limit_view(std::optional<uint32_t> objects) { view_.set_limit(objects); }

  /// How many bytes wait for a commit.
  size_t backlog() const { return own_.backlog(); }

 private:
  friend class Replicator;

  Object& character_;
  LinkId gate_;
  uint64_t session_;
  wire::Encoding encoding_;
  size_t position_ = 0;  ///< In the list of viewers.
  View view_;
  OwnerStream own_;
  std::string unheld_;
};

/// The game's half of replication. At the end of a tick it encodes each change once for each
/// encoding in use, and gives each gate one Batch: those bytes, and who entered or left whose
/// view. Encoding grows with changes and with viewers, not with pairs of them.
class Replicator {
 public:
  using BatchSink = std::function<void(LinkId gate, const wire::ClusterMessage& batch)>;

  explicit Replicator(const Scenes& scenes);

  /// The framed Schema, which a client needs before anything else.
  const std::string& schema_frame() const { return schema_frame_; }

  Viewer& add_viewer(Object& character, LinkId gate, uint64_t session, wire::Encoding encoding);

  /// Returns what it had yet to be sent, which must wait for the character's last commit.
  OwnerStream::Unsent remove_viewer(Viewer& viewer);

  /// Sends framed messages to the object's owner and to all who see it.
  void send_to_view(const Object& source, std::string_view frames);

  /// Sends framed messages to every viewer, after its own of this tick.
  void send_to_all(std::string_view frames) { to_all_ += frames; }

  /// Call once per tick, before Objects::end_tick. See OwnerStream::flush for `boundary`.
  void publish(bool boundary, const BatchSink& sink);

  /// How many changes of an object have gone to a viewer of it since the last call.
  size_t take_update_count() { return std::exchange(updates_, 0); }

 private:
  static constexpr size_t encodings = 2;

  /// What is kept about each object, by Object::index.
  struct Replica {
    bool is_watched() const { return watchers != decltype(watchers){}; }

    std::array<uint32_t, encodings> watchers{};
    std::optional<uint32_t> alias;  ///< What gates know it by, up to the tick that finds it unseen.
    std::array<uint64_t, encodings> entry_tick{};  ///< When its entry was last encoded.
    uint64_t departure_tick = 0;
    compact::Baseline baseline;
    Viewer* viewer = nullptr;  ///< If it is a client's character.
  };

  struct Events {
    std::string frames;
    std::vector<const Node*> lineage;  ///< As it was, in case the source is destroyed.
  };

  struct Outbox {
    wire::ClusterMessage message;
    std::array<size_t, encodings> viewers{};
  };

  void note_change(Object& object);
  void serve(Viewer& viewer, bool boundary);
  void note_entry(const Viewer& viewer, uint32_t index);
  void note_departure(const Viewer& viewer, uint32_t index, std::string& frames);
  void unwatch(uint32_t index, wire::Encoding encoding);
  uint32_t new_alias();
  void free_aliases();
  void send_batches(const BatchSink& sink);
  Viewer* viewer_of(const Object& object) const;

  Objects& objects_;
  Encoder encoder_;
  std::string schema_frame_;
  std::vector<Replica> replicas_;
  std::vector<uint32_t> unwatched_;  ///< Those that have lost their last watcher in this tick.
  std::vector<uint32_t> spare_aliases_;
  uint32_t aliases_made_ = 0;
  OwnerStream::Owners owners_;
  std::vector<std::unique_ptr<Viewer>> viewers_;
  std::map<LinkId, Outbox> outboxes_;
  std::map<uint32_t, Events> events_;
  std::string to_all_;
  std::array<wire::SharedPieces, encodings> shared_;
  uint32_t viewers_added_ = 0;
  size_t updates_ = 0;
  Survey survey_;
  ViewChanges view_changes_;
};

}  // namespace throng
