#pragma once

#include <deque>
#include <map>
#include <set>

#include "throng/store/mail.hpp"
#include "throng/store/saver.hpp"

namespace throng {

/// A game's side of mail. A letter is written in its sender's batch, and deleted in the batch that
/// holds what its handler did, so it takes effect once whoever dies when.
///
/// Ids are given out before commits, so a lower one can appear later: a pass over a mailbox
/// starts from its beginning. Only while letters are stuck there do some passes take up where the
/// last one ended, so that those are not read again and again. Hints make delivery prompt, and a
/// sweep makes it certain.
class Mailroom {
 public:
  /// Runs the letter's handler. False leaves the letter for another try.
  std::function<bool(const Letter&)> deliver;

  /// Hears of committed mail for roots whose mailboxes are not open here.
  std::function<void(const std::vector<ObjectId>&)> on_sent_away;

  /// Hears of a named object that has mail and no owner.
  std::function<void(ObjectId)> on_asleep;

  Mailroom(Host& host, const Stores& stores, Saver& saver, ownership::GameId game)
      : host_(host), saver_(saver), game_(game), lane_(host, "mail", stores.sql(), 1) {}

  /// Whether so much mail waits for a batch that no more should be sent.
  bool congested() const;
  void send(Letter letter);

  /// Letters are delivered only between these two, while the root is held.
  void open(ObjectId root);
  void close(ObjectId root) { boxes_.erase(root); }

  /// Looks for new letters, if that mailbox is open.
  void check(ObjectId root);

  void tick();

 private:
  struct Box {
    uint64_t opening;   ///< Tells a read that outlasted a release from one that did not.
    int64_t after = 0;  ///< How far the current pass has come.
    bool in_pass = false;
    bool pass_again = false;
    size_t stuck = 0;   ///< Letters that have failed since...
    Time last_restart;  ///< ...a pass last started from the beginning.
  };

  struct Page {
    ObjectId root;
    uint64_t opening;
    int64_t after;
    std::optional<std::vector<Letter>> letters;  ///< Nothing, if it was left for the next read.
  };

  Box* box_of(const Page& page);
  void announce(const std::set<ObjectId>& recipients);
  void sweep();
  void read();
  void take(const Page& page);
  void try_letter(const Page& page, const Letter& letter);

  Host& host_;
  Saver& saver_;
  ownership::GameId game_;
  std::map<ObjectId, Box> boxes_;
  uint64_t openings_ = 0;
  std::deque<std::pair<ObjectId, uint64_t>> due_;   ///< Roots and openings, for boxes in a pass.
  std::set<int64_t> consumed_;                      ///< Delivered, and maybe still in the table.
  std::vector<int64_t> deleted_;                    ///< Those of them that no new read will find.
  std::shared_ptr<std::set<ObjectId>> recipients_;  ///< Of the next batch.
  size_t uncut_bytes_ = 0;
  Time next_sweep_;
  Time next_full_sweep_;  ///< Those in between look only for sleepers.
  bool sweeps_soon_ = false;
  ObjectId sweep_after_;
  Time next_read_;
  Lane<Sql> lane_;
};

}  // namespace throng
