#pragma once

#include <set>

#include "throng/world/gm_job.hpp"
#include "throng/world/member.hpp"

namespace throng {

/// The console's `reload`, in two steps: every game checks the data, and only if all have read the
/// same and accept it, every game applies it. A game that misses the second step, because world or
/// its link failed, gets it as soon as world sees that another has had it.
class Reloads {
 public:
  Reloads(Host& host, Peers& peers, const Members& members)
      : host_(host), peers_(peers), members_(members) {}

  /// Throws an Error if it cannot start.
  void run(GmJob job);

  void on_answer(const Peer& game, const wire::ReloadAnswer& answer);
  void on_status(const Peer& game, const wire::Status& status);
  void on_left(const Peer& game);
  void tick();

 private:
  struct Round {
    GmJob job;
    uint64_t number;
    Time deadline;
    bool is_applying = false;
    std::set<LinkId> asked;
    std::set<LinkId> awaited;
    std::optional<wire::ReloadAnswer> first_answer;
  };

  void advance(Round& round);
  void refuse(const Round& round, const std::string& why, int status = 400);
  void finish(const Round& round, GmOutcome outcome);
  void send(LinkId game, uint64_t number, wire::Reload::Step step);

  Host& host_;
  Peers& peers_;
  const Members& members_;
  std::unique_ptr<Round> round_;
};

}  // namespace throng
