#include "throng/data/game_data.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/object_json.hpp"

#include "support/catch.hpp"
#include "support/kennel.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

std::unique_ptr<const Registry> load(const std::filesystem::path& path, Problems& problems) {
  return Registry::build(read_game_data(path, problems), problems);
}

TEST_CASE("exported game data loads back the same") {
  Problems problems;
  const std::string exported = game_to_json(*load(source_folder() / "config", problems));
  const Scratch folder;
  folder.write("game.json", exported);

  const auto again = load(folder.path(), problems);
  REQUIRE(again);
  CHECK(game_to_json(*again) == exported);
  CHECK(again->spawns_of("Town").size() == 30);
  CHECK(again->class_named("Player").record("Bag").capacity == 24);
}

TEST_CASE("a class may inherit up to the limit of members, in an export too, but not pass it") {
  Declarations all{.classes = {{.name = "Base"}, {.name = "Heir", .parent = "Base"}}};
  for (size_t i = 0; i < most_members; ++i) {
    all.classes[0].properties.push_back({fmt::format("P{}", i)});
  }
  const Scratch folder;
  folder.write("game.json", game_to_json(*Registry::build(all)));

  Problems problems;
  const auto again = load(folder.path(), problems);
  REQUIRE(again);
  CHECK(again->class_named("Heir").member_count() == most_members);

  all.classes[1].properties.push_back({"Straw"});
  CHECK_THROWS_WITH(Registry::build(all), says("class Heir has more than 4096 members"));
}

TEST_CASE("the letter case of file endings, and spaces around a flag, do not matter") {
  const Scratch folder;
  folder.write("MINE.JSON", R"({"classes": [{"name": "Dog", "properties": [
      {"name": "HP", "type": "int", "flags": [" save "]}]}]})");
  Problems problems;
  const auto registry = load(folder / "MINE.JSON", problems);
  REQUIRE(registry);
  CHECK_THAT(game_to_json(*registry), says("\"Save\""));
}

TEST_CASE("a mistake in JSON game data says where it is") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"{\n\"classes\": [,]}", "line 2"},
      {R"({"classes": [{"name": "Dog", "propertys": []}]})", "classes[0]: the key \"propertys\""},
      {R"({"classes": [], "elements": {"Rex": {"@class": "Dog"}}})",
       "elements.Rex: element Rex: there is no class Dog"},
      {R"({"classes": [], "spawns": {"Meadwo": []}})", "spawns.Meadwo: there is no such scene"},
      {R"({"classes": [{"name": "Dog", "records": [{"name": "Bag", "rows": 2.7}]}]})", "rows: "},
      {std::string(50'000, '[') + std::string(50'000, ']'), "nests more than 200 deep"},
  }));
  const Scratch folder;
  folder.write("mine.json", text);
  Problems problems;
  CHECK_FALSE(load(folder / "mine.json", problems));
  CHECK_THAT(problems.as_failure().message, says(message));
}

TEST_CASE_METHOD(Kennel, "an object goes to JSON and back with its records and children") {
  Object& dog = rex();
  dog.set(builtin::position, {0.1F, -2, 3e7});
  dog.set(Dog::rival, {1, 2});
  dog.set(Dog::name, "\"Ré\"\n");
  dog.record(Dog::friends).add({{Dog::friend_name, "Lassie"}});
  dog.record(Dog::friends).swap(0, 2);
  dog.add_child("Collar").add_child("Rex").set(Dog::level, std::numeric_limits<int64_t>::min());
  const std::string json = to_json(dog);

  Kennel elsewhere;
  CHECK(to_json(*from_json(elsewhere.objects, json, Ids::Keep).or_throw()) == json);

  const Handle copy = from_json(objects, json).or_throw();
  CHECK(copy->id() != dog.id());
  CHECK(copy->record(Dog::friends)[2].get(Dog::friend_name) == "Lassie");
  CHECK_THAT(error_of(from_json(objects, json, Ids::Keep)), says("already exists"));
}

TEST_CASE_METHOD(Kennel, "a row without a number in JSON takes the lowest free one") {
  const Handle dog =
      from_json(objects, R"({"class": "Dog", "records": {"Friends": [{"@row": 1}, {}]}})")
          .or_throw();
  CHECK((dog->record(Dog::friends).contains(0) && dog->record(Dog::friends).contains(1)));
}

TEST_CASE_METHOD(Kennel, "a bad object in JSON leaves nothing behind") {
  const auto result = from_json(
      objects, R"({"class": "Dog", "children": [{"class": "Dog", "properties": {"HP": 500}}]})");
  CHECK_THAT(error_of(result), says("Dog.HP: 500 is not from 0 to 100"));
  CHECK(objects.size() == 0);
}

}  // namespace
}  // namespace throng::test
