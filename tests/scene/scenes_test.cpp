#include <random>

#include "scene/stagehand.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Brain : Component {
  using Family = Brain;
};
struct Timid : Brain {};
struct Bold : Brain {};

TEST_CASE("a scene type gets init after its spawns, updates, and clear before its objects go") {
  Declarations declarations = kennel();
  declarations.elements.push_back({"Cave", "Scene"});
  declarations.spawns["Cave"] = {{"guard", "Rex", {1, 0, 2}}};
  Stagehand stage(declarations);
  stage.scenes.define_scene<Cave>("Cave", std::ref(stage.diary));

  Scene& first = stage.scenes.load_instance("Cave");
  Scene& second = stage.scenes.load_instance("Cave");
  CHECK(first.name() != second.name());
  CHECK(first.is_instance());
  CHECK(second.find("guard")->get(builtin::position) == Vector3{1, 0, 2});
  CHECK(stage.tick() == "init1 init1 update update ");

  const Handle guard = *first.find("guard");
  stage.scenes.unload(first);
  CHECK_FALSE(guard);
  CHECK_THROWS_WITH(first.spawn("Rex", {}), says("unloaded"));
  CHECK(stage.tick() == "clear1 update ");
  CHECK(&stage.scenes.host("Yard", {}) == &stage.yard);
  CHECK_THROWS_WITH(stage.scenes.host("Moon", {}), "there is no scene \"Moon\"");
}

TEST_CASE_METHOD(Stagehand, "an instance's state lasts until its components have cleared") {
  struct Tally : Component {
    explicit Tally(ObjectId& out) : seen(out) {}
    void clear() override { seen = scene().state().id(); }
    ObjectId& seen;
  };
  const size_t before = objects.size();
  Scene& copy = scenes.load_instance("Yard");
  const ObjectId state = copy.state().id();
  ObjectId seen;
  copy.spawn("Rex", {}).node().add<Tally>(seen);

  scenes.unload(copy);
  CHECK(seen == state);
  CHECK(objects.size() == before);
}

TEST_CASE_METHOD(Stagehand, "objects are found and removed by name and by tag") {
  Object& first = yard.spawn("Rex", {}, "alpha");
  Object& second = yard.spawn("Rex", {}, "beta");
  first.node().tag("wild");
  second.node().tag("wild");
  second.add_child("Collar").node().tag("wild");
  CHECK(yard.find("beta") == &second);

  first.node().set_name("omega");
  first.node().untag("wild");
  CHECK(yard.find("alpha") == nullptr);
  CHECK(yard.remove_tagged("wild") == 2);
  CHECK(yard.objects() == std::vector{&first});
  CHECK(yard.remove_named("omega") == 1);
  CHECK(objects.size() == 0);
}

TEST_CASE_METHOD(Stagehand, "an inactive object and its children rest and cannot be found nearby") {
  Object& dog = yard.spawn("Rex", {});
  probe(dog.add_child("Collar"), 'c');
  CHECK(tick() == "+cc");

  dog.node().set_active(false);
  CHECK(tick().empty());
  CHECK(yard.near({}, 5).empty());

  dog.set(builtin::position, {300, 0, 0});
  dog.node().set_active(true);
  CHECK(tick() == "c");
  CHECK(yard.near({300, 0, 0}, 5) == std::vector{&dog});
}

TEST_CASE_METHOD(Stagehand, "components are found by type, and a family allows one") {
  Node& node = yard.spawn("Rex", {}).node();
  Timid& timid = node.add<Timid>();
  CHECK(node.find<Brain>() == &timid);
  CHECK(node.find<Bold>() == nullptr);
  CHECK_THROWS_WITH(node.add<Bold>(), says("Timid, which is of the same family as"));

  node.remove<Brain>();
  const Bold& bold = node.add<Bold>();
  CHECK(node.find<Brain>() == &bold);
}

TEST_CASE("a class attaches components by name, and an undefined one is reported") {
  Declarations declarations = kennel();
  declarations.extend("Dog").components = {"Probe"};
  Stagehand stage(declarations);
  Problems problems;
  stage.scenes.check_definitions(stage.scenes.objects().registry(), problems);
  CHECK_THAT(problems.as_failure().message, says("no rule defines the component Probe"));

  stage.scenes.define_component<Probe>("Probe", std::ref(stage.diary), 'x');
  Object& dog = stage.yard.spawn("Rex", {});
  stage.scenes.load_instance("Yard").add(dog);
  CHECK(stage.tick() == "+xx");
  CHECK(stage.yard.size() == 0);
}

TEST_CASE_METHOD(Stagehand, "anything may be changed from inside an update") {
  Object& first = yard.spawn("Rex", {});
  Object& second = yard.spawn("Rex", {});
  Probe& actor = probe(first, 'a');
  probe(second, 'b');
  diary.clear();

  SECTION("a component removes itself and adds another") {
    actor.action = [&] {
      first.node().remove(actor);
      probe(first, 'c');
    };
    CHECK(tick() == "a-a+cb");
    CHECK(tick() == "bc");
  }
  SECTION("an object that has not had its turn is destroyed") {
    actor.action = [&] { second.destroy(); };
    CHECK(tick() == "a-b");
  }
  SECTION("the scene is unloaded") {
    actor.action = [&] { scenes.unload(yard); };
    CHECK(tick() == "a-b-a");
    CHECK(objects.size() == 0);
  }
  SECTION("a component throws") {
    actor.action = [] { throw Error("tripped"); };
    CHECK(tick() == "ab");
    CHECK_THAT(failures, says("Probe failed on Dog 7-1: tripped"));
  }
  SECTION("a component sleeps") {
    actor.action = [&] { actor.sleep(); };
    CHECK(tick() == "ab");
    CHECK(tick() == "b");
  }
}

TEST_CASE_METHOD(Stagehand, "an object's timers stop when it is destroyed") {
  Object& dog = yard.spawn("Rex", {});
  timers.start(50ms, 50ms, &dog.add_child("Collar"), [&] { diary += 't'; });
  CHECK(tick() == "t");
  dog.destroy();
  CHECK(tick().empty());
  CHECK(timers.size() == 0);
}

TEST_CASE_METHOD(Stagehand, "a transform is relative to the parent, and is a view of properties") {
  Object& dog = yard.spawn("Rex", {10, 0, 0});
  Object& collar = dog.add_child("Collar");
  const Transform transform = collar.node().transform();
  dog.node().transform().set_rotation({0, 90, 0});
  collar.set(builtin::position, {0, 1, 2});
  CHECK(distance(transform.world_position(), {12, 1, 0}) < 1e-4);

  dog.set(builtin::rotation, {20, 30, 40});
  transform.set_world_position({5, 6, 7});
  CHECK(distance(transform.world_position(), {5, 6, 7}) < 1e-4);
  CHECK(transform.position() == collar.get(builtin::position));
}

TEST_CASE_METHOD(Stagehand, "near agrees with brute force") {
  std::mt19937 random(GENERATE(1, 2, 3));
  std::uniform_real_distribution<float> across(-400, 400);
  for (int i = 0; i < 300; ++i) yard.spawn("Rex", {across(random), 0, across(random)});

  for (const float radius : {0.F, 20.F, 60.F, 250.F, 1e30F}) {
    for (Object* dog : yard.objects())
      dog->set(builtin::position, {across(random), 0, across(random)});
    const Vector3 centre{across(random), 0, across(random)};
    auto expected = yard.objects();
    std::erase_if(expected, [&](Object* dog) {
      return distance(dog->get(builtin::position), centre) > radius;
    });
    CHECK(std::ranges::is_permutation(yard.near(centre, radius), expected));
  }
}

}  // namespace
}  // namespace throng::test
