#pragma once

#include "throng/store/accounts.hpp"
#include "throng/store/ownership.hpp"
#include "throng/store/stores.hpp"
#include "throng/store/tables.hpp"

#include "support/catch.hpp"
#include "support/servers.hpp"

namespace throng::test {

using Lines = std::vector<std::string>;
using ownership::Commit;
using Outcome = ownership::Claim::Outcome;

/// A database with two games and one character. Each test runs on SQLite, and on the shared
/// server with Redis.
struct AnyStore {
  explicit AnyStore(bool on_server = GENERATE(false, true)) {
    if (on_server) {
      static const RedisServer redis;
      redis.command({"FLUSHALL"});
      settings.mysql_url = MysqlServer::shared().new_database();
      settings.redis_url = redis.url();
    }
    stores = Stores::from(settings).or_throw();
    connection = stores.sql();
    prepare_tables(sql(), "first");
    ownership::enrol(sql(), 1);
    ownership::enrol(sql(), 2);
    REQUIRE(create(hero, "Hero") == accounts::Creation::Created);
  }

  Sql& sql() const { return *connection; }

  accounts::Creation create(ObjectId id, const std::string& name) const {
    return accounts::create_character(sql(),
                                      {id, "user:a", Name::parse(name).or_throw(), "Player", 2});
  }

  SaveBatch gold(const std::string& amount) const {
    return {.fields = {{hero, "Gold", -1, amount}}};
  }

  /// The hero's fields as "name/row=value", read by its owner.
  Lines stored(ownership::GameId owner) const {
    Lines lines;
    for (const StoredField& field : ownership::claim(sql(), owner, hero).tree.fields) {
      lines.push_back(fmt::format("{}/{}={}", field.name, field.row, field.value.value_or("")));
    }
    std::ranges::sort(lines);
    return lines;
  }

  Scratch folder;
  Settings settings{.data_folder = folder.path()};
  Stores stores;
  std::unique_ptr<Sql> connection;
  ObjectId hero{9, 1};
};

}  // namespace throng::test
