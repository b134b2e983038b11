#pragma once

#include "throng/bots/traders.hpp"

#include "cluster/cluster.hpp"
#include "support/servers.hpp"

namespace throng::test {

/// Real processes on their own MariaDB and Redis, with two gates and two games.
struct StoredCluster {
  explicit StoredCluster(Cluster::Game game = Cluster::Game::Probe);

  /// The first cell that the query finds, as a number.
  int64_t number(const std::string& query) const;

  /// Stops a game with SIGSTOP at a moment when its batch is inside a transaction. If that takes
  /// too many tries, it returns false and the game runs on.
  bool freeze_in_batch(const std::string& game, int tries);

  Swarm::Options bots(size_t count) const;

  MysqlServer mysql;
  RedisServer redis;
  std::string database = mysql.new_database();
  Cluster cluster;
};

}  // namespace throng::test
