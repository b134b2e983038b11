#include "throng/store/mail.hpp"
#include "throng/store/named_ids.hpp"

#include "store/any_store.hpp"

namespace throng::test {
namespace {

TEST_CASE_METHOD(AnyStore, "tables are made once, and a later version's are refused") {
  CHECK(prepare_tables(*stores.sql(), "second") == "first");
  sql().run("UPDATE meta SET value = '2' WHERE name = 'version'");
  CHECK_THROWS_WITH(prepare_tables(sql(), "third"), says("storage version 2"));
}

TEST_CASE_METHOD(AnyStore, "a taken name is refused and its password is unchanged") {
  CHECK(accounts::create(sql(), Name::parse("O'Neil").or_throw(), {"hash one"}));
  CHECK_FALSE(accounts::create(sql(), Name::parse("o'NEIL").or_throw(), {"hash two"}));
  CHECK(accounts::secret_of(sql(), Name::parse("O'neil").or_throw())->password_hash == "hash one");
  CHECK_FALSE(accounts::secret_of(sql(), Name::parse("Ö'neil").or_throw()));
}

TEST_CASE_METHOD(AnyStore, "characters have unique names, and an account holds only so many") {
  CHECK(create({9, 2}, "HERO") == accounts::Creation::NameTaken);
  CHECK(create({9, 3}, "Héro") == accounts::Creation::Created);
  CHECK(create({9, 4}, "Third") == accounts::Creation::AccountFull);
  CHECK(accounts::characters(sql(), "user:a").at(1).name == "Héro");
  CHECK(accounts::characters(sql(), "user:A").empty());
}

TEST_CASE_METHOD(AnyStore, "a root has one owner, and each new one gets a higher epoch") {
  CHECK(ownership::claim(sql(), 1, hero).tree.epoch == 1);
  CHECK(ownership::claim(sql(), 1, hero).tree.epoch == 1);
  CHECK(ownership::claim(sql(), 2, hero).owner == 1);
  CHECK(ownership::claim(sql(), 2, {9, 99}).outcome == Outcome::Missing);

  CHECK(ownership::commit(sql(), 2, 1, {.released = {hero}}) == Commit::Done);
  CHECK(ownership::claim(sql(), 2, hero).outcome == Outcome::OwnedByOther);
  CHECK(ownership::commit(sql(), 1, 1, {.released = {hero}}) == Commit::Done);
  CHECK(ownership::claim(sql(), 2, hero).tree.epoch == 2);
}

TEST_CASE_METHOD(AnyStore, "a stalled game cannot overwrite its successor") {
  ownership::claim(sql(), 1, hero);
  ownership::revoke(sql(), 1);
  CHECK(ownership::claim(sql(), 2, hero).outcome == Outcome::Granted);
  ownership::commit(sql(), 2, 1, gold("20"));

  CHECK(ownership::commit(sql(), 1, 1, gold("10")) == Commit::Revoked);
  CHECK(ownership::claim(sql(), 1, hero).outcome == Outcome::Revoked);
  CHECK_FALSE(ownership::beat(sql(), 1).contains(1));
  CHECK(stored(2) == Lines{"Gold/-1=20"});
}

TEST_CASE_METHOD(AnyStore, "a batch that is sent again applies once") {
  ownership::claim(sql(), 1, hero);
  ownership::commit(sql(), 1, 1, gold("10"));
  ownership::commit(sql(), 1, 2, gold("20"));
  CHECK(ownership::commit(sql(), 1, 1, gold("10")) == Commit::Done);
  CHECK(stored(1) == Lines{"Gold/-1=20"});
}

TEST_CASE_METHOD(AnyStore, "a batch that fails part of the way leaves nothing") {
  ownership::claim(sql(), 1, hero);
  SaveBatch batch = gold("10");
  batch.released = {hero};
  sql().run("ALTER TABLE objects RENAME TO elsewhere");
  CHECK_THROWS_AS(ownership::commit(sql(), 1, 1, batch), SqlError);
  sql().run("ALTER TABLE elsewhere RENAME TO objects");

  CHECK(stored(1).empty());
  ownership::commit(sql(), 1, 1, batch);
  CHECK(stored(2) == Lines{"Gold/-1=10"});
}

TEST_CASE_METHOD(AnyStore, "any text stays text, and a batch may be larger than a packet") {
  const std::string awkward =
      std::string("'); DROP TABLE fields; -- \\ ? \" 🐕 \0 ", 38) + std::string(20'000, '\'');
  SaveBatch batch;
  for (int row = 0; row < 1000; ++row) batch.fields.push_back({hero, "Notes", row, awkward});
  ownership::commit(sql(), 1, 1, batch);

  for (StoredField& field : batch.fields) field.value.reset();
  batch.fields.pop_back();
  ownership::commit(sql(), 1, 2, batch);
  CHECK((stored(1) == Lines{"Notes/999=" + awkward}));
}

TEST_CASE_METHOD(AnyStore, "a name is reserved once, and an erased root keeps only its epoch") {
  const ObjectId guild = named_ids::of_object("Guild", "masons");
  const ObjectId chest{9, 7};
  CHECK(to_string(guild) == "10448738959162318824-8867048078472285056");
  ownership::reserve(sql(), guild, "Masons");
  ownership::reserve(sql(), guild, "MASONS");
  CHECK(ownership::claim(sql(), 2, guild).tree.vacant());
  ownership::commit(sql(), 2, 1, {.released = {guild}});
  CHECK(ownership::claim(sql(), 1, guild).tree.name == "MASONS");

  ownership::commit(sql(), 1, 1,
                    {.placed = {{chest, guild, guild, 1, "Chest"}},
                     .fields = {{guild, "Gold", -1, "1"}, {chest, "Gold", -1, "2"}},
                     .founded = {{.id = guild, .class_name = "Guild"}}});
  CHECK_FALSE(ownership::claim(sql(), 1, guild).tree.vacant());

  ownership::commit(sql(), 1, 2, {.erased = {guild}, .released = {guild}});
  const StoredTree left = ownership::claim(sql(), 2, guild).tree;
  CHECK((left.vacant() && left.objects.size() == 1 && left.epoch == 3));
  CHECK(sql().run("SELECT object FROM fields").rows.empty());
}

TEST_CASE_METHOD(AnyStore, "mail keeps its bytes and its order, and a number is never used twice") {
  const ObjectId guild = named_ids::of_object("Guild", "masons");
  const std::string bytes("\0\xff'\\", 4);
  ownership::claim(sql(), 2, hero);
  ownership::reserve(sql(), guild, "Masons");
  ownership::commit(sql(), 1, 1,
                    {.founded = {{.id = guild, .class_name = "Guild"}},
                     .sent = {{guild, "A"}, {hero, "B", bytes}, {hero, "C"}}});
  CHECK(mail::owned_with_mail(sql(), 1).empty());
  CHECK(mail::owned_with_mail(sql(), 2) == std::vector{hero});
  CHECK(mail::asleep_with_mail(sql()) == std::vector{guild});

  const auto letters = mail::read(sql(), hero, 0);
  REQUIRE(letters.size() == 2);
  CHECK(letters[0].body == bytes);
  ownership::commit(sql(), 2, 1, {.consumed = {letters[0].id, letters[1].id}});
  ownership::commit(sql(), 1, 2, {.sent = {{hero, "D"}}});
  CHECK(mail::read(sql(), hero, 0).at(0).id > letters[1].id);

  ownership::claim(sql(), 1, guild);
  CHECK(mail::asleep_with_mail(sql()).empty());
}

TEST_CASE_METHOD(AnyStore, "a restore renews the database's id, and revokes every game") {
  renew_after_restore(sql(), "second");
  CHECK(prepare_tables(sql(), "third") == "second");
  CHECK(ownership::commit(sql(), 1, 1, gold("10")) == Commit::Revoked);
}

TEST_CASE_METHOD(AnyStore, "the cache keeps only what the previous owner stamped") {
  using Written = Cache::Written;
  const auto cache = stores.cache();
  const auto write = [&](int64_t epoch, bool whole, const std::vector<Cache::Field>& fields) {
    return cache->write({{"key", epoch, whole, fields}}).at(0);
  };

  CHECK(write(1, false, {{"A", "1"}}) == Written::NeedsWhole);
  CHECK(cache->load("key", 1).empty());
  CHECK(write(1, false, {{"A", "1"}, {"B", ""}}) == Written::Done);
  CHECK(write(1, false, {{"A", std::nullopt}}) == Written::Done);

  const auto loaded = cache->load("key", 2);
  REQUIRE(loaded.size() == 1);
  CHECK(loaded[0].name == "B");
  CHECK(write(1, true, {{"A", "late"}}) == Written::Stale);
  CHECK(cache->load("key", 1).empty());
  CHECK(cache->load("key", 3).size() == 1);
  CHECK(cache->load("key", 5).empty());
}

TEST_CASE("a MySQL that does not flush its commits is refused") {
  MysqlServer server;
  const std::string url = server.new_database();
  server.connect_as_root()->run("SET GLOBAL innodb_flush_log_at_trx_commit = 2");
  CHECK_THROWS_WITH(connect_to(url)->run("SELECT 1"),
                    says("set innodb_flush_log_at_trx_commit to 1"));
}

TEST_CASE("a bad store URL is explained without repeating its password") {
  const auto error = [](const std::string& url) {
    return error_of(Stores::from({.mysql_url = url}));
  };
  CHECK_THAT(error("postgres://a:hunter2@h/d"),
             says("must start with mysql://") && !says("hunter2"));
  CHECK_THAT(error("mysql://a:hunter2@h:x/d"), says("HOST:PORT") && !says("hunter2"));
  CHECK_THAT(error("mysql://a:hunter2@h"), says("a user and a database"));
}

}  // namespace
}  // namespace throng::test
