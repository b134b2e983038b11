#include <random>

#include "throng/data/object_json.hpp"

#include "scene/stagehand.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Teller : Stagehand {
  void transact(const std::function<void()>& body) { objects.journal().run(body, guard); }

  void fail_after(const std::function<void()>& body) {
    const auto failing = [&] {
      body();
      throw Error("changed my mind");
    };
    CHECK_THROWS_WITH(transact(failing), "changed my mind");
  }

  Object& dog = yard.spawn("Rex", {});
};

TEST_CASE_METHOD(Teller, "observers run only after success, in order, with their reasons") {
  dog.observe(Dog::hp, [&](Object& same, int64_t before, int64_t now, Reason reason) {
    diary += fmt::format("{}>{} {} at {}; ", before, now, reason, same.get(Dog::hp));
  });
  dog.observe(Dog::friends, [&](Object&, const RecordChange& change) {
    diary += fmt::format("{} {}; ", change.now(Dog::friend_name), change.reason);
  });
  const auto changes = [&] {
    dog.set(Dog::hp, 1, std::string("a reason too long to be kept inline"));
    dog.record(Dog::friends).add({{Dog::friend_name, "Tom"}}, std::string("met"));
    dog.set(Dog::hp, 2);
    CHECK(diary.empty());
  };

  fail_after(changes);
  CHECK(diary.empty());
  transact(changes);
  CHECK(diary == "80>1 a reason too long to be kept inline at 2; Tom met; 1>2  at 2; ");
}

TEST_CASE_METHOD(Teller, "an observer that throws after a success is logged, and stops no other") {
  dog.observe(Dog::hp, [](Object&, int64_t, int64_t) { throw Error("too late"); });
  dog.observe(Dog::level, [&](Object&, int64_t, int64_t) { diary += "ran"; });
  transact([&] {
    dog.set(Dog::hp, 1);
    dog.set(Dog::level, 2);
  });
  CHECK_THAT(failures, says("too late"));
  CHECK(diary == "ran");
}

TEST_CASE_METHOD(Teller, "a cycle of observers through transactions ends in an error") {
  dog.observe(Dog::level, [&](Object& same, int64_t, int64_t) {
    transact([&] {
      same.add(Dog::level, 1);
      same.add(Dog::level, 1);
    });
  });
  dog.set(Dog::level, 1);
  CHECK_THAT(failures, says("observers set each other without end"));

  dog.observe(Dog::hp, [&](Object&, int64_t, int64_t) { diary += "ran"; });
  transact([&] { dog.set(Dog::hp, 1); });
  CHECK(diary == "ran");
}

TEST_CASE_METHOD(Teller, "an inner transaction fails alone, or with the outer one") {
  transact([&] {
    dog.set(Dog::hp, 1);
    fail_after([&] { dog.set(Dog::level, 2); });
  });
  fail_after([&] { transact([&] { dog.set(Dog::hp, 3); }); });
  CHECK(dog.get(Dog::hp) == 1);
  CHECK(dog.get(Dog::level) == 0);
}

TEST_CASE_METHOD(Teller, "what a transaction destroys cannot be found again inside it") {
  const Handle handle = dog;
  probe(dog, 'a');
  timers.start(10ms, 10ms, &dog, [&] { diary += 't'; });
  tick();

  fail_after([&] {
    dog.destroy();
    CHECK_FALSE((handle || objects.find(dog.id()) || !yard.near({}, 5).empty()));
  });
  CHECK(handle);
  CHECK(tick() == "ta");

  transact([&] { dog.destroy(); });
  CHECK(tick() == "-a");
}

TEST_CASE_METHOD(Teller, "a scene, a spawn and a component start only on success") {
  scenes.define_scene<Cave>("Cave", std::ref(diary));
  const auto dig = [&] { probe(scenes.load_instance("Cave").spawn("Rex", {}), 'b'); };
  fail_after(dig);
  CHECK(tick().empty());
  CHECK(objects.size() == 1);

  transact(dig);
  CHECK(tick() == "init1 +bupdate b");
}

/// Does anything that a rule can do to objects and scenes, at random.
class Vandal : public Teller {
 public:
  explicit Vandal(uint64_t seed) : random_(seed) {}

  void act(int count) {
    for (int i = 0; i < count; ++i) {
      try {
        act_once();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
        // Refused, as a cycle or a full record is.
      }
    }
  }

  /// All that a rule, a client or a store could notice.
  std::string snapshot() {
    std::string all;
    for (const Object* object : live()) {
      all += fmt::format("\n{} {} {} ", to_json(*object), object->restructured(),
                         object->attachment());
      object->changes().members().each([&](uint32_t member) {
        all += fmt::format("m{}", member);
        for (const auto& [key, columns] : object->changes().rows_of(member)) {
          all += fmt::format("r{}={}", key.row, columns);
        }
      });
      const Node* node = object->find_node();
      if (!node) continue;
      const Scene& scene = node->scene();
      all += fmt::format(" {} {} {} {} {} {}", scene.name(), node->name(), node->active(),
                         node->hidden_from_anyone(), std::ranges::count(scene.tagged("t"), object),
                         std::ranges::count(scene.near(object->get(builtin::position), 1), object));
      if (const auto* component = node->find<Probe>()) all += component->mark;
    }
    for (const Scene* scene : scenes.all())
      all += fmt::format("\n{} {}", scene->name(), scene->size());
    return all;
  }

 private:
  std::vector<Object*> live() {
    std::vector<Object*> found;
    for (uint32_t index = 0; index < objects.index_limit(); ++index) {
      if (objects.at(index) && objects.at(index)->alive()) found.push_back(objects.at(index));
    }
    return found;
  }

  uint32_t roll(size_t sides) { return random_() % sides; }

  void act_once() {
    const auto all = live();
    const auto places = scenes.all();
    Scene& scene = places.empty() ? scenes.load_instance("Yard") : *places[roll(places.size())];
    const Vector3 spot{static_cast<float>(roll(400)), 0, 0};
    if (all.size() < 4) return void(scene.spawn("Rex", spot));

    Object& object = *all[roll(all.size())];
    Object& other = *all[roll(all.size())];
    switch (roll(22)) {
      case 0: return object.set(Dog::hp, roll(100));
      case 1: return object.set(Dog::name, std::string(roll(40), 'n'));
      case 2: return object.set(builtin::position, spot);
      case 3: return void(object.record(Dog::friends).add());
      case 4: return object.record(Dog::friends)[roll(3)].set(Dog::fondness, roll(9));
      case 5: return object.record(Dog::friends)[roll(3)].remove();
      case 6: return object.record(Dog::friends).swap(roll(3), roll(3));
      case 7: return void(object.add_child("Rex"));
      case 8: return object.set_parent(roll(3) == 0 ? nullptr : &other);
      case 9: return object.destroy();
      case 10: return void(scene.spawn("Rex", spot, "pup"));
      case 11: return scene.add(object);
      case 12: return scenes.take_out(object.root());
      case 13: return object.node().set_active(roll(2) == 0);
      case 14: return roll(2) == 0 ? object.node().tag("t") : object.node().untag("t");
      case 15: return object.node().set_name(std::to_string(roll(3)));
      case 16: return object.node().hide_from(other);
      case 17: return void(probe(object, static_cast<char>('a' + roll(26))));
      case 18: return object.node().remove<Probe>();
      case 19: return roll(4) == 0 ? scenes.unload(scene) : void(scenes.load_instance("Yard"));
      case 20: return transact([&] { act(3); });
      default: return fail_after([&] { act(3); });
    }
  }

  std::mt19937_64 random_;
};

TEST_CASE("whatever a transaction did, its failure leaves no trace") {
  const uint64_t seed = GENERATE(range(1, 9));
  Vandal vandal(seed);
  for (int round = 0; round < 60; ++round) {
    INFO("seed " << seed << ", round " << round);
    vandal.act(3);
    vandal.transact([&] { vandal.act(3); });
    if (round % 2 == 0) vandal.tick();

    const std::string before = vandal.snapshot() + vandal.diary;
    vandal.fail_after([&] { vandal.act(12); });
    REQUIRE(vandal.snapshot() + vandal.diary == before);
  }
  CHECK(vandal.failures.empty());
}

}  // namespace
}  // namespace throng::test
