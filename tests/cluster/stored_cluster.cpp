#include "cluster/stored_cluster.hpp"

#include <csignal>

#include "throng/runtime/secrets.hpp"

namespace throng::test {

StoredCluster::StoredCluster(Cluster::Game game) : cluster(game) {
  cluster.options.insert(cluster.options.end(), {"--gates", "2", "--games", "2", "--mysql",
                                                 database, "--redis", redis.url()});
  cluster.start();
}

int64_t StoredCluster::number(const std::string& query) const {
  return connect_to(database)->run(query).rows.at(0).number(0);
}

bool StoredCluster::freeze_in_batch(const std::string& game, int tries) {
  const std::string log = cluster.log();
  const std::string phrase = game + " is game ";
  const int64_t id = std::stoll(log.substr(log.rfind(phrase) + phrase.size()));

  // A batch locks its game's row first, and holds it until it ends.
  const auto sql = connect_to(database);
  const auto holds_lock = [&] {
    return sql->run("SELECT id FROM games WHERE id = ? FOR UPDATE SKIP LOCKED", {id})
               .rows.empty() &&
           !sql->run("SELECT id FROM games WHERE id = ?", {id}).rows.empty();
  };
  for (; tries > 0; --tries) {
    cluster.loop.poll();
    if (!holds_lock()) continue;
    cluster.signal(game, SIGSTOP);

    // A COMMIT that had been sent would end by itself.
    cluster.loop.run_for(100ms);
    if (holds_lock()) return true;
    cluster.signal(game, SIGCONT);
  }
  return false;
}

Swarm::Options StoredCluster::bots(size_t count) const {
  return {.login = cluster.login(),
          .count = count,
          .token_secret = read_token_secret(cluster.folder / "data").or_throw()};
}

}  // namespace throng::test
