#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/stored.hpp"
#include "throng/store/stores.hpp"

namespace throng {

/// A game's side of the Cache tier. Losing the store costs only the cached values: a load then
/// finds nothing, and a write asks for everything to be written again.
class CacheWriter {
 public:
  struct Entry {
    ObjectId root;
    int64_t epoch = 0;
    bool whole = false;
    std::vector<StoredField> fields;
  };

  /// `on_lost` hears of a root whose entry must be written whole, or the null id for all of them.
  CacheWriter(Host& host, const Stores& stores, std::function<void(ObjectId)> on_lost);

  /// Keys carry it, so that two databases can share one Redis.
  void set_database_id(const std::string& id) { database_id_ = id; }

  void load(ObjectId root, int64_t epoch, std::function<void(std::vector<StoredField>)> done);

  /// Queues a write. `done` is called when it has ended either way, or after two seconds.
  void write(Entry entry, std::function<void()> done = {});

  /// Sends what is queued, if nothing is in flight.
  void tick();

  /// False while the store fails, too: until a probe succeeds, it would be written to in vain.
  bool wants_more() const { return !writing_ && queued_.empty() && !failing_; }

 private:
  struct Waiter {
    uint64_t round;
    Time deadline;
    std::function<void()> done;
  };

  std::string key_of(ObjectId root) const;
  void send();
  void note_failure(const std::string& why);

  Host& host_;
  std::function<void(ObjectId)> on_lost_;
  std::string database_id_;
  std::vector<Entry> queued_;
  std::deque<Waiter> waiters_;
  uint64_t rounds_sent_ = 0;
  bool writing_ = false;
  bool failing_ = false;
  Time next_probe_;
  log::Waiting waiting_{"the cache"};
  Lane<Cache> lane_;
};

}  // namespace throng
