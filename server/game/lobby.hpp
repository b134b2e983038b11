#pragma once

#include "throng/game/entrance.hpp"
#include "throng/store/accounts.hpp"

namespace throng {

/// Answers a client that is not playing yet: it lists, creates and picks characters.
class Lobby {
 public:
  Lobby(Host& host, const Settings& settings, const Stores& stores, Game& game, Sessions& sessions,
        Entrance& entrance);

  void list_characters(Session& session, uint32_t request);
  void create_character(Session& session, uint32_t request, const std::string& text);

  /// With a seat it resumes, and without one it is a new login.
  void enter(Session& session, uint32_t request, ObjectId character,
             std::optional<wire::Seat> seat);

  /// For rules. It gives the null id if there is no such character.
  void find_character(const std::string& name, std::function<void(const Result<ObjectId>&)> done);

 private:
  /// Runs `job` on the worker. Unless it fails or the client goes, `done` gets its result.
  template <class Job, class Done>
  void query(Session& session, uint32_t request, Job job, Done done);

  Host& host_;
  const Settings& settings_;
  Game& game_;
  Sessions& sessions_;
  Entrance& entrance_;
  size_t searches_ = 0;
  Lane<Sql> sql_;
};

}  // namespace throng
