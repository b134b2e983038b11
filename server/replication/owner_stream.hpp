#pragma once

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
  /// An object that a stream has shown, or is about to.
  struct Shown {
    OwnerStream* stream = nullptr;
    uint64_t number = 0;
    uint64_t after_batch = 0;  ///< Its entry, and so its changes, wait for that many batches.
    compact::Baseline baseline;
    ChangeSet unsent_saves;
  };

  /// By Object::index; shared by all streams.
  using Owners = std::vector<Shown>;

  OwnerStream(Object& character, wire::Encoding encoding, Encoder& encoder, Owners& owners);
  OwnerStream(const OwnerStream&) = delete;
  ~OwnerStream();

  /// Queues framed ServerMessages.
  void send(std::string_view frames) { messages_ += frames; }

  /// An object that this stream has shown changed in this tick.
  void on_changed(const Object& object);

  /// An object that it has shown was destroyed or moved.
  void on_gone(const Object& object);

  /// Something new may be in the character's tree, or something unseen in it was saved.
  void on_tree_changed() { tree_changed_ = true; }

  /// Makes messages wait for the next batch, though it may hold nothing of this character's.
  void hold() { told_to_hold_ = true; }

  /// Ends a tick, appending what may go out now. `boundary` says that all earlier batches have
  /// committed, and that one with every Save change up to now has just been cut.
  void flush(std::string& out, bool boundary);

  /// What a stream that ends still owes its client, once the character's last batch commits.
  struct Unsent {
    std::string held;      ///< It continues the client's copy.
    std::string messages;  ///< They report changes that were never encoded.
  };
  Unsent take_unsent() { return {std::exchange(held_, {}), std::exchange(messages_, {})}; }

  bool is_holding() const { return in_batch() || awaits_cut(); }
  size_t backlog() const { return held_.size() + messages_.size(); }

  /// The objects that are no longer the client's, while its copy still says that they are. They
  /// are kept out of its view meanwhile, so that it never has one twice.
  const std::multiset<ObjectId>& departing() const { return departing_; }

 private:
  struct Draft {
    std::string left;
    std::string changed;
    std::string entered;
  };

  bool in_batch() const { return batches_committed_ < batches_cut_; }
  bool awaits_cut() const {
    return told_to_hold_ || tree_changed_ || !with_saves_.empty() || !uncut_.left.empty();
  }
  void release(std::string& out);
  void cut();
  bool is_worth_showing(const Object& object) const;
  void show_tree(const Object& object);
  void write_changes(std::string& out, const Object& object, const ChangeSet& changes,
                     const BitSet& members);

  Object& character_;
  wire::Encoding encoding_;
  bool tree_changed_ = true;
  bool told_to_hold_ = false;
  Encoder& encoder_;
  Owners& owners_;
  uint64_t batches_cut_ = 0;  ///< Of those that hold changes of this character.
  uint64_t batches_committed_ = 0;
  std::string changed_now_;
  std::string changed_while_held_;
  std::string messages_;
  std::vector<const Object*> with_saves_;
  std::multiset<ObjectId> departing_;
  Draft uncut_;
  std::vector<ObjectId> uncut_departures_;
  std::vector<ObjectId> held_departures_;
  std::string held_;
  std::set<uint32_t> shown_;  ///< Each an Object::index.
  uint64_t next_number_ = 0;
};

}  // namespace throng
