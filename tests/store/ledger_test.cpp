#include "throng/store/ledger.hpp"

#include <random>

#include "throng/data/object_json.hpp"
#include "throng/store/accounts.hpp"
#include "throng/store/ownership.hpp"
#include "throng/store/sqlite_driver.hpp"
#include "throng/store/tables.hpp"

#include "support/catch.hpp"
#include "support/kennel.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

Declarations all_saved() {
  Declarations all = kennel();
  for (ClassSpec& type : all.classes) {
    for (FieldSpec& field : type.properties) field.flags = Flags::Save;
  }
  return all;
}

/// Two stored dogs, and a game that holds them.
struct Vault {
  struct Holder : Kennel {
    using Kennel::Kennel;

    Ledger ledger{objects};
  };

  Vault() {
    prepare_tables(*sql, "id");
    sql->run("PRAGMA synchronous = OFF");
    ownership::enrol(*sql, 1);
    for (const ObjectId id : roots) {
      accounts::create_character(
          *sql, {id, "a", Name::parse("Dog" + to_string(id)).or_throw(), "Dog", 9});
    }
  }

  Object& hold(Holder& game, ObjectId id) const {
    const StoredTree tree = ownership::claim(*sql, 1, id).tree;
    const LoadedTree loaded = load_tree(game.objects, tree, {}).or_throw();
    loaded.root->set_pinned(true);
    game.ledger.hold(loaded, tree);
    return *loaded.root;
  }

  /// Ends a tick, and returns the batch if it cut one.
  SaveBatch tick(Holder& game, bool cut = true) {
    SaveBatch batch;
    game.ledger.collect();
    if (cut) {
      game.ledger.take_saves(batch);
      ownership::commit(*sql, 1, ++batches, batch);
    }
    game.objects.end_tick();
    return batch;
  }

  Scratch folder;
  std::unique_ptr<Sql> sql = open_sqlite(folder / "db");
  std::array<ObjectId, 2> roots{{{1, 1}, {1, 2}}};
  int64_t batches = 0;
};

TEST_CASE_METHOD(Vault, "only changed fields and rows of held objects are written") {
  Holder game;
  Object& dog = hold(game, roots[0]);
  dog.record(Dog::friends).add();
  dog.record(Dog::friends).add();
  tick(game);

  dog.set(Dog::level, 1);
  dog.set(Dog::level, 2);
  dog.set(Dog::bark, 1);
  dog.record(Dog::friends)[1].set(Dog::friend_name, "Lassie");
  game.rex().set(Dog::level, 9);

  const SaveBatch batch = tick(game);
  REQUIRE(batch.fields.size() == 2);
  CHECK(batch.fields[0].value == "2");
  CHECK(batch.fields[1].value == R"({"Fondness":1,"Name":"Lassie"})");
  CHECK(tick(game).empty());
}

TEST_CASE_METHOD(Vault, "a change of class keeps what is stored") {
  {
    Holder game;
    Object& dog = hold(game, roots[0]);
    dog.set(Dog::weight, 2.5);
    dog.record(Dog::friends).add({{Dog::friend_name, "Lassie"}, {Dog::fondness, 7}});
    tick(game);
  }

  Declarations changed = kennel();
  ClassSpec& type = changed.extend("Dog");
  type.properties[0].initial = "99";
  std::erase_if(type.properties, [](const FieldSpec& field) { return field.name == "Weight"; });
  type.records[0].columns = {{"Met", Type::Int}, {"Name", Type::String}};
  {
    Holder game(changed);
    Object& dog = hold(game, roots[0]);
    CHECK(dog.get(Dog::hp) == 10);
    dog.record(Dog::friends).swap(0, 2);
    tick(game);
  }

  Holder game;
  Object& dog = hold(game, roots[0]);
  CHECK(dog.get(Dog::weight) == 2.5);
  CHECK(dog.record(Dog::friends)[2].get(Dog::fondness) == 7);
}

TEST_CASE_METHOD(Vault, "a load that would lose something is refused, and makes nothing") {
  Holder game;
  Object& dog = hold(game, roots[0]);
  dog.set(Dog::weight, 2.5);
  dog.record(Dog::friends).add_at(2, {});
  dog.add_child("Collar");
  tick(game);

  Declarations changed = kennel();
  SECTION("a smaller record") {
    changed.extend("Dog").records[0].capacity = 2;
  }
  SECTION("a narrower type") {
    changed.extend("Dog").properties[3].type = Type::Int;
  }

  Holder later(changed);
  CHECK_THROWS_WITH(hold(later, roots[0]), says("does not fit its class"));
  CHECK(later.objects.size() == 0);
}

TEST_CASE_METHOD(Vault, "after random play, what loads is what was there at the last cut") {
  std::mt19937 random(GENERATE(range(1, 6)));
  Holder game(all_saved());
  std::vector<Handle> things{hold(game, roots[0]), hold(game, roots[1])};

  for (int turn = 0; turn < 150; ++turn) {
    for (int action = 0; action < 4; ++action) {
      std::erase_if(things, [](const Handle& thing) { return !thing; });
      Object& thing = *things[random() % things.size()];
      Object& other = things[random() % things.size()]->root();
      const Record friends = thing.record(Dog::friends);
      switch (random() % 9) {
        case 0: things.emplace_back(thing.add_child("Rex")); break;
        case 1: things.emplace_back(game.rex()); break;
        case 2:
          if (!thing.pinned()) thing.destroy();
          break;
        case 3:
          if (!thing.pinned() && &other != &thing) thing.set_parent(&other);
          break;
        case 4:
          if (!thing.pinned()) thing.set_parent(nullptr);
          break;
        case 5:
          if (!friends.full()) friends.add({{Dog::fondness, turn}});
          break;
        case 6: friends.swap(random() % 3, random() % 3); break;
        case 7:
          if (friends.contains(0)) friends[0].remove();
          break;
        default: thing.set(Dog::level, turn);
      }
    }

    const bool cut = random() % 3 == 0;
    tick(game, cut);
    if (!cut) continue;
    Holder reader(all_saved());
    for (const ObjectId root : roots)
      REQUIRE(to_json(hold(reader, root)) == to_json(*game.objects.find(root)));
  }
}

}  // namespace
}  // namespace throng::test
