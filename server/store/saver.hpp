#pragma once

#include <functional>
#include <vector>

#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/ownership.hpp"
#include "throng/store/stores.hpp"

namespace throng {

/// Commits a game's batches in order, one at a time. A batch that fails is tried again, unchanged,
/// until its outcome is known.
class Saver {
 public:
  Saver(Host& host, const Stores& stores, ownership::GameId game)
      : host_(host),
        game_(game),
        lane_(host, "batches", stores.sql_with({.name = ownership::batch_connection_name(game)}),
              1) {}

  /// The batch that the next `cut` sends.
  SaveBatch& next() { return next_.changes; }

  /// Calls `action` once that batch has committed, or has turned out to be empty.
  void after_next(std::function<void()> action) { next_.afterwards.push_back(std::move(action)); }

  bool in_flight() const { return in_flight_ != nullptr; }
  bool idle() const { return !in_flight() && next_.changes.empty(); }

  /// How long the batch in flight has been waiting to commit.
  Duration delay() const { return in_flight() ? host_.now() - cut_at_ : Duration(); }
  bool revoked() const { return revoked_; }

  /// Sends the next batch, unless it is empty. None may be in flight.
  void cut();

  /// Tries a failed batch again, when it is time to.
  void tick();

  /// For work that must come before the first batch.
  Lane<Sql>& lane() { return lane_; }

 private:
  struct Batch {
    SaveBatch changes;
    std::vector<std::function<void()>> afterwards;
  };

  void attempt();
  void finish(const Result<ownership::Commit>& outcome);

  Host& host_;
  ownership::GameId game_;
  Metrics::Timing commits_ = host_.metrics.timing(
      "commit_seconds", "From cutting a save batch to knowing that it has committed.");
  Batch next_;
  std::shared_ptr<const SaveBatch> in_flight_;
  std::vector<std::function<void()>> afterwards_;
  int64_t number_ = 0;
  Time cut_at_;
  Time next_attempt_;
  bool revoked_ = false;
  log::Waiting waiting_{"a save to commit"};
  Lane<Sql> lane_;
};

}  // namespace throng
