#include "throng/store/migration.hpp"

#include "throng/store/ledger.hpp"
#include "throng/store/rows.hpp"

#include "store/any_store.hpp"

namespace throng::test {
namespace {

using Mode = Migration::Mode;

/// Game 1 has stored the hero under these classes, and has stopped.
struct OldSaves : AnyStore {
  OldSaves() {
    REQUIRE(migrate(Mode::Safe, 1).done);
    store_fields(sql(), {{hero, "Gold", -1, "250"},
                         {hero, "Title", -1, "Sir"},
                         {hero, "Bag", 0, R"({"Count":2,"Item":"Bread"})"},
                         {hero, "Bag", 5, R"({"Count":9,"Item":"7"})"}});
    ownership::revoke(sql(), 1);
  }

  Migration migrate(Mode mode = Mode::Safe, ownership::GameId game = 2) const {
    return Migration::run(sql(), *Registry::build(classes), mode, game);
  }

  FieldSpec& property(size_t index) { return classes.classes[0].properties.at(index); }
  RecordSpec& bag() { return classes.classes[0].records[0]; }

  template <class Spec>
  static void rename(Spec& spec, const std::string& name) {
    spec.renamed_from = std::exchange(spec.name, name);
  }

  Declarations classes{
      .classes = {{.name = "Player",
                   .properties = {{"Gold", Type::Int, Flags::Save},
                                  {"Title", Type::String, Flags::Save},
                                  {"Mood", Type::String, Flags::Cache}},
                   .records = {{"Bag", 8, Flags::Save, {{"Item", Type::String}, {"Count"}}},
                               {"Buffs", 4, Flags::Cache, {{"Until"}}}}}}};
  const Lines as_saved{R"(Bag/0={"Count":2,"Item":"Bread"})", R"(Bag/5={"Count":9,"Item":"7"})",
                       "Gold/-1=250", "Title/-1=Sir"};
};

TEST_CASE_METHOD(OldSaves, "safe changes are listed once, and rewrite nothing") {
  property(0).type = Type::Float;
  property(1) = {"Karma", Type::Int, Flags::Save};
  property(2).flags = Flags::Save;
  bag().capacity = 6;
  bag().columns.insert(bag().columns.begin() + 1, {"Wear"});

  const Lines effects{
      "Player.Gold: changed from int to float",
      "Player.Karma: added; it starts at its default",
      "Player.Mood: now Save; each cached value is taken over when its object next loads",
      "Player.Bag[]: changed from 8 to 6 rows",
      "Player.Bag[].Wear: added; it starts at its default",
      "Player.Title: no longer stored; its values are kept, and not loaded"};
  CHECK(migrate(Mode::DryRun).effects == effects);
  const Migration applied = migrate();
  CHECK((applied.done && applied.effects == effects));
  CHECK(migrate().effects.empty());
  CHECK(stored(2) == as_saved);

  property(1) = {"Title", Type::Int, Flags::Save};
  CHECK_THAT(migrate().losses.at(0), says("Player.Title: 1 stored value does not fit"));
}

TEST_CASE_METHOD(OldSaves, "a lossy change is refused with its reason, until it is discarded") {
  Lines left = as_saved;
  std::string reason;
  SECTION("a smaller record") {
    bag().capacity = 5;
    reason = R"(Player.Bag: 1 stored value does not fit, such as one of "Hero": it is row 5)";
    left.erase(left.begin() + 1);
  }
  SECTION("a property of another type") {
    property(1).type = Type::Int;
    reason = R"("Sir" is not a whole number)";
    left.pop_back();
  }
  SECTION("a column of another type") {
    bag().columns[0].type = Type::Int;
    reason = R"(Item: "Bread" is not a whole number)";
    left[0] = R"(Bag/0={"Count":2})";
  }

  const Migration refused = migrate();
  CHECK(!refused.done);
  CHECK_THAT(refused.losses.at(0), says(reason));
  CHECK(stored(2) == as_saved);

  CHECK(migrate(Mode::Discard, 0).done);
  CHECK(stored(2) == left);
  CHECK(migrate().done);
}

TEST_CASE_METHOD(OldSaves, "a whole number that a float would round is a loss") {
  store_fields(sql(), {{hero, "Gold", -1, "9007199254740993"}});
  property(0).type = Type::Float;
  CHECK_THAT(migrate().losses.at(0), says("too large to be held exactly"));
}

TEST_CASE_METHOD(OldSaves, "a Cache member that becomes Save and smaller may lose what is cached") {
  classes.classes[0].records[1].capacity = 2;
  CHECK_THAT(migrate(Mode::DryRun).effects.at(0),
             says("cached values that do not fit are dropped"));

  classes.classes[0].records[1].flags = Flags::Save;
  CHECK_THAT(migrate().losses.at(0), says("Player.Buffs[]: changed from 4 to 2 rows"));
  CHECK(migrate(Mode::Discard, 0).done);
  CHECK(migrate().done);
}

TEST_CASE_METHOD(OldSaves, "a misspelt RenamedFrom is refused") {
  property(0) = {.name = "Coins", .flags = Flags::Save, .renamed_from = "gold"};
  CHECK_THAT(migrate().refusals.at(0), says("did you mean Gold in RenamedFrom?"));
}

TEST_CASE_METHOD(OldSaves, "a class cannot go while objects of it are stored") {
  classes.classes[0].name = "Hero";
  const Migration migration = migrate(Mode::Discard);
  CHECK(!migration.done);
  CHECK_THAT(migration.refusals.at(0), says("Player: the class is gone, but 1 stored object"));
}

TEST_CASE_METHOD(OldSaves, "a rename waits for old games, moves the values, and bars old classes") {
  const Declarations old_classes = classes;
  REQUIRE(migrate().done);
  ownership::enrol(sql(), 3);
  rename(property(0), "Coins");
  rename(bag(), "Pack");
  rename(bag().columns[1], "Amount");

  CHECK_THAT(migrate(Mode::Safe, 3).waits_for,
             says("to stop, before renaming Player.Gold to Coins"));
  CHECK(stored(2) == as_saved);

  ownership::revoke(sql(), 2);
  CHECK(migrate(Mode::Safe, 3).done);
  CHECK(stored(3) == Lines{"Coins/-1=250", R"(Pack/0={"Amount":2,"Item":"Bread"})",
                           R"(Pack/5={"Amount":9,"Item":"7"})", "Title/-1=Sir"});
  CHECK(migrate(Mode::Safe, 3).effects.empty());

  classes = old_classes;
  CHECK_THAT(migrate(Mode::DryRun).refusals.at(0),
             says("Player.Gold has been renamed to Player.Coins"));

  property(0).renamed_from = "Coins";
  bag().renamed_from = "Pack";
  bag().columns[1].renamed_from = "Amount";
  ownership::revoke(sql(), 3);
  ownership::enrol(sql(), 4);
  CHECK(migrate(Mode::Safe, 4).done);
  CHECK(stored(4) == as_saved);
}

/// Lets something else happen between the first two readings of stored values.
struct Overtaken : Sql {
  Overtaken(Sql& real, std::function<void()> rival) : real(real), rival(std::move(rival)) {}

  Dialect dialect() const override { return real.dialect(); }
  uint64_t connections() const override { return real.connections(); }
  SqlResult execute(std::string_view statement, std::span<const SqlValue> values) override {
    const bool reads_values = statement.contains("FROM fields");
    if (reads_values && ++reads == 2) rival();
    return real.execute(statement, values);
  }

  Sql& real;
  std::function<void()> rival;
  int reads = 0;
};

TEST_CASE_METHOD(OldSaves, "a game does not take another's rename for a loss") {
  rename(property(0), "Coins");
  ownership::enrol(sql(), 3);
  Overtaken overtaken(sql(), [&] { REQUIRE(migrate(Mode::Safe, 3).done); });

  const Migration late = Migration::run(overtaken, *Registry::build(classes), Mode::Safe, 2);
  CHECK(late.losses.empty());
  CHECK(late.done);
  CHECK(stored(2) == Lines{as_saved[0], as_saved[1], "Coins/-1=250", "Title/-1=Sir"});
}

TEST_CASE_METHOD(OldSaves, "a rename does not overwrite values that were kept under the new name") {
  classes.classes[0].properties = {
      {.name = "Title", .type = Type::String, .flags = Flags::Save, .renamed_from = "Gold"}};
  CHECK_THAT(migrate().losses.at(0), says("it would be replaced by Gold"));
  CHECK(migrate(Mode::Discard, 0).done);
  CHECK(stored(2) == Lines{as_saved[0], as_saved[1], "Title/-1=250"});
}

TEST_CASE_METHOD(OldSaves, "a rename reaches every page of objects") {
  constexpr uint64_t count = 1200;
  SaveBatch batch;
  for (uint64_t i = 1; i <= count; ++i) {
    batch.placed.push_back({{5, i}, hero, hero, 1, "Player"});
    batch.fields.push_back({{5, i}, "Gold", -1, "1"});
  }
  ownership::commit(sql(), 2, 1, batch);
  rename(property(0), "Coins");
  REQUIRE(migrate().done);
  CHECK(sql().run("SELECT value FROM fields WHERE name = 'Coins'").rows.size() == count + 1);
}

TEST_CASE_METHOD(OldSaves, "what a running game may yet write is checked again at the next start") {
  REQUIRE(migrate().done);
  bag().capacity = 6;
  ownership::enrol(sql(), 3);
  REQUIRE(migrate(Mode::Safe, 3).done);

  store_fields(sql(), {{hero, "Bag", 7, "{}"}});
  CHECK(!migrate(Mode::Safe, 3).done);
  CHECK_THAT(migrate(Mode::Discard, 0).waits_for, says("every game to stop"));
}

TEST_CASE_METHOD(OldSaves,
                 "cached values follow a rename, and are taken over when they become Save") {
  StoredTree tree = ownership::claim(sql(), 2, hero).tree;
  std::vector<StoredField> cached{{hero, "Mood", -1, "sunny"},
                                  {hero, "Buffs", 1, R"({"Until":5})"}};
  rename(property(2), "Temper");
  property(2).flags = Flags::Save | Flags::Cache;
  RecordSpec& buffs = classes.classes[0].records[1];
  buffs.flags = Flags::Save;
  rename(buffs.columns[0], "Ends");

  const auto registry = Registry::build(classes);
  Objects objects(*registry, IdSource(1));
  Ledger ledger(objects);
  SaveBatch batch;
  const auto written_on_loading = [&] {
    const LoadedTree loaded = load_tree(objects, tree, cached).or_throw();
    ledger.hold(loaded, tree);
    batch.fields = loaded.notes;
    cached = ledger.let_go(*loaded.root, batch).fields;
    Lines lines;
    for (const StoredField& field : batch.fields) {
      lines.push_back(fmt::format("{}/{}={}", field.name, field.row, field.value.value_or("")));
    }
    loaded.root->destroy();
    objects.end_tick();
    return lines;
  };
  const auto first_cached = cached;
  CHECK(written_on_loading() == Lines{"Buffs/-2=", "Temper/-1=sunny", R"(Buffs/1={"Ends":5})"});

  SECTION("but not a value that was Save already, whose batch may never have committed") {
    CHECK(written_on_loading() == Lines{"Temper/-1="});
  }
  SECTION("and only once, though the cache is never rewritten") {
    tree.fields.insert(tree.fields.end(), batch.fields.begin(), batch.fields.begin() + 2);
    cached = first_cached;
    CHECK(written_on_loading().empty());
  }
}

}  // namespace
}  // namespace throng::test
