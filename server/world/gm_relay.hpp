#pragma once

#include <set>

#include "throng/runtime/lane.hpp"
#include "throng/store/sql.hpp"
#include "throng/world/gm_job.hpp"
#include "throng/world/member.hpp"

namespace throng {

/// Takes console commands to the games. One about a stored object goes to its owner, or to any
/// game if it has none. The rest go to every game, and the answers are joined.
class GmRelay {
 public:
  struct Catalogue {
    std::map<std::string, gm::Command> commands;
    std::map<std::string, std::vector<std::string>> words;  ///< By the parameter that they fit.
  };

  GmRelay(Host& host, Peers& peers, const Members& members, Lane<Sql>& sql)
      : host_(host), peers_(peers), members_(members), sql_(sql) {}

  /// That of the game which joined last, and so has the newest build.
  const Catalogue& catalogue() const { return catalogue_; }
  void take_catalogue(const std::string& json);

  void run(GmJob job);
  void on_answer(const Peer& game, const wire::GmAnswer& answer);
  void on_left(const Peer& game);
  void tick();

 private:
  struct Errand {
    GmJob job;
    Time deadline;
    std::optional<Time> retry_at;
    bool is_stored = false;
    std::set<LinkId> awaited;
    std::optional<GmOutcome> outcome;  ///< Of the games in `done_on`.
    std::vector<std::string> done_on;
    std::optional<std::string> refusal;
  };

  void locate(uint64_t number);
  void send(uint64_t number, wire::GmOrder order, std::optional<uint64_t> owner);
  void finish(uint64_t number, GmOutcome outcome);

  Host& host_;
  Peers& peers_;
  const Members& members_;
  Lane<Sql>& sql_;
  Catalogue catalogue_;
  std::map<uint64_t, Errand> errands_;
};

}  // namespace throng
