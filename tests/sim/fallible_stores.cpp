#include "fallible_stores.hpp"

#include "throng/store/sql_cache.hpp"
#include "throng/store/sqlite_driver.hpp"

namespace throng::sim {
namespace {

/// SQLite keeps a database without a name to its one connection, and does not sync it.
std::unique_ptr<Sql> private_database() {
  return open_sqlite("");
}

}  // namespace

class FallibleStores::Connection : public Sql {
 public:
  Connection(FallibleStores& stores, std::string machine)
      : stores_(stores), timeline_(stores.fabric_.timeline), machine_(std::move(machine)) {}

  Dialect dialect() const override { return Dialect::Sqlite; }
  uint64_t connections() const override { return connections_; }

  SqlResult execute(std::string_view statement, std::span<const SqlValue> values) override {
    if (statement == "ROLLBACK") {
      roll_back();
      return {};
    }
    const Time back_at =
        std::max(stores_.database_back_at_, stores_.fabric_.reachable_at(machine_, database_name));
    if (timeline_.now() < back_at) fail("it cannot be reached");
    if (std::exchange(run_, stores_.database_runs_) != stores_.database_runs_) ++connections_;
    if (timeline_.chance(stores_.failure_share / 2)) fail("the statement was lost");

    SqlResult result = stores_.database_->execute(statement, values);
    const bool is_commit = statement == "COMMIT";
    in_transaction_ = statement.starts_with("BEGIN") || (in_transaction_ && !is_commit);
    if (is_commit && stores_.on_commit) stores_.on_commit();

    const double share = is_commit ? stores_.ambiguous_commit_share : stores_.failure_share / 2;
    if (!timeline_.chance(share)) return result;
    stores_.ambiguous_commits += is_commit ? 1 : 0;
    fail("the answer was lost");
  }

 private:
  void roll_back() {
    if (std::exchange(in_transaction_, false)) stores_.database_->run("ROLLBACK");
  }

  [[noreturn]] void fail(const std::string& why) {
    roll_back();
    run_ = 0;
    throw SqlError(SqlError::Kind::Other, "the simulated database: " + why);
  }

  FallibleStores& stores_;
  Timeline& timeline_;
  std::string machine_;
  uint64_t run_ = 0;  ///< The run of the database that it is connected to.
  uint64_t connections_ = 0;
  bool in_transaction_ = false;
};

class FallibleStores::CacheConnection : public Cache {
 public:
  CacheConnection(FallibleStores& stores, std::string machine)
      : stores_(stores), machine_(std::move(machine)) {}

  std::vector<Field> load(const std::string& key, int64_t epoch) override {
    return reach().load(key, epoch);
  }
  std::vector<Written> write(const std::vector<Write>& writes) override {
    return reach().write(writes);
  }

 private:
  Cache& reach() const {
    Fabric& fabric = stores_.fabric_;
    const Time back_at =
        std::max(stores_.cache_back_at_, fabric.reachable_at(machine_, cache_name));
    if (fabric.timeline.now() < back_at || fabric.timeline.chance(stores_.failure_share)) {
      throw Error("the simulated cache cannot be reached");
    }
    return *stores_.cache_;
  }

  FallibleStores& stores_;
  std::string machine_;
};

FallibleStores::FallibleStores(Fabric& fabric)
    : fabric_(fabric), database_(private_database()), cache_(open_sql_cache(private_database())) {}

Stores FallibleStores::for_machine(const std::string& name) {
  return {.sql = [this, name] { return std::make_unique<Connection>(*this, name); },
          .cache = [this, name] { return std::make_unique<CacheConnection>(*this, name); }};
}

void FallibleStores::stop_database(Duration duration) {
  ++database_runs_;
  database_back_at_ = std::max(database_back_at_, fabric_.timeline.now() + duration);
}

void FallibleStores::stop_cache(Duration duration) {
  cache_ = open_sql_cache(private_database());
  cache_back_at_ = std::max(cache_back_at_, fabric_.timeline.now() + duration);
}

}  // namespace throng::sim
