#pragma once

#include <map>
#include <set>
#include <string>

#include "throng/replication/encoder.hpp"

namespace throng {

/// What one client is told about its own character and that character's children, and the
/// messages meant for it alone.
///
/// Nothing here shows a Save value before it is stored. Save changes, and objects that come or
/// go, are encoded at the tick that cuts their batch, and held until it has committed. Messages
/// queue behind them. Other changes go at once.
class OwnerStream {
 public:
  /// Which stream, if any, has shown each object. By Object::index; shared by all streams.
  using Owners = std::vector<OwnerStream*>;

  OwnerStream(Object& character, wire::Encoding encoding, Encoder& encoder, Owners& owners);
  OwnerStream(const OwnerStream&) = delete;
  ~OwnerStream();

  /// Queues framed ServerMessages.
  void send(std::string_view frames) { messages_ += frames; }

  /// An object that this stream has shown changed in this tick.
  void on_changed(const Object& object) { changed_.push_back(object.index()); }

  /// An object that it has shown was destroyed or moved.
  void on_gone(const Object& object);

  /// Something new may be in the character's tree, or something unseen in it was saved.
  void on_tree_changed() { tree_changed_ = true; }

  /// Ends a tick, appending what may go out now. `boundary` says that all earlier batches have
  /// committed, and that one with every Save change up to now has just been cut.
  void flush(std::string& out, bool boundary);

  /// All that is still held or queued, for sending once the character's last batch commits.
  std::string take_unsent();

  size_t backlog() const { return held_.size() + messages_.size(); }

  /// The objects that are no longer the client's, while its copy still says that they are. They
  /// are kept out of its view meanwhile, so that it never has one twice.
  const std::multiset<ObjectId>& departing() const { return departing_; }

 private:
  struct Shown {
    Object* object;
    uint64_t number;
    compact::Baseline baseline;
    ChangeSet unsent_saves;
    bool is_held = true;  ///< Its entry waits in `held_`, so its changes must too.
  };

  struct Draft {
    std::string left;
    std::string changed;
    std::string entered;
  };

  bool awaits_cut() const { return tree_changed_ || !with_saves_.empty() || !uncut_.left.empty(); }
  void release(std::string& out);
  void route_changes(std::string& out);
  void cut();
  void show_tree(Object& object);
  void write_changes(Draft& draft, Shown& shown, const ChangeSet& changes, const BitSet& members);
  void finish(Draft& draft, std::string& out) const;

  Object& character_;
  wire::Encoding encoding_;
  Encoder& encoder_;
  Owners& owners_;
  std::map<uint32_t, Shown> shown_;  ///< By Object::index, as are the three lists.
  std::vector<uint32_t> changed_;
  std::vector<uint32_t> with_saves_;
  std::vector<uint32_t> held_entries_;
  uint64_t next_number_ = 0;
  bool tree_changed_ = true;
  bool in_batch_ = false;  ///< Whether the batch in flight has changes of this character.
  Draft uncut_;
  std::vector<ObjectId> uncut_departures_;
  std::vector<ObjectId> held_departures_;
  std::multiset<ObjectId> departing_;
  std::string messages_;
  std::string held_;
};

}  // namespace throng
