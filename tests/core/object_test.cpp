#include "support/catch.hpp"
#include "support/kennel.hpp"

namespace throng::test {
namespace {

TEST_CASE_METHOD(Kennel, "an instance starts as its prototype and then goes its own way") {
  Object& first = rex();
  Object& second = rex();
  first.set(Dog::name, "Fang");

  CHECK(first.id() != second.id());
  CHECK(first.prototype()->id() == "Rex");
  CHECK(second.get(Dog::name) == "Rex");
  CHECK(second.get(Dog::hp) == 80);
  CHECK(registry->element("Rex").get(Dog::name) == "Rex");
  CHECK(objects.create(registry->class_named("Dog")).get(Dog::hp) == 10);
}

TEST_CASE_METHOD(Kennel,
                 "a value that could not be stored or sent is refused and changes nothing") {
  Object& dog = rex();
  objects.end_tick();

  CHECK_THROWS_WITH(dog.set(Dog::hp, 101), "Dog.HP: 101 is not from 0 to 100");
  CHECK_THROWS(dog.set(Dog::weight, std::nan("")));
  CHECK_THROWS(dog.set(builtin::position, {0, INFINITY, 0}));
  CHECK_THROWS_WITH(dog.set(Dog::name, "\xff"), says("not UTF-8"));
  CHECK_THROWS_WITH(dog.set(Dog::name, std::string(1025, 'x')), says("MaxLength is 1024"));
  CHECK_THROWS_WITH(dog.set(Dog::toy, "Stick"), says("element that does not exist"));
  CHECK_THROWS_WITH(dog.set("HP", "lots"), says("not a whole number"));
  CHECK_THROWS_WITH(dog.set("Mana", int64_t{1}), "Dog has no property \"Mana\"");
  CHECK(objects.changed().empty());

  dog.set(Dog::level, std::numeric_limits<int64_t>::max());
  CHECK_THROWS_WITH(dog.add(Dog::level, 1), says("overflow"));
}

TEST_CASE_METHOD(Kennel, "a handle of the wrong type names the mismatch") {
  CHECK_THROWS_WITH(rex().get(Property<double>("Dog", "HP")), says("Dog.HP is declared as int"));
  CHECK_THROWS(objects.observe(Property<double>("Dog", "HP"), [](Object&, double, double) {}));
}

TEST_CASE_METHOD(Kennel, "a Ref reads through to its element") {
  Object& dog = rex();
  CHECK(dog.ref(Dog::toy)->get("Fun") == Value(int64_t{7}));
  dog.set(Dog::toy, "");
  CHECK(dog.ref(Dog::toy) == nullptr);
}

TEST_CASE_METHOD(Kennel, "an observer gets the old value, the new one and the reason") {
  std::vector<std::string> seen;
  objects.observe(Dog::hp, [&](Object& dog, int64_t before, int64_t now, Reason reason) {
    seen.push_back(fmt::format("{} {} {} {}", dog.type().name(), before, now, reason));
  });

  rex().set(Dog::hp, 70, "bite");
  rex().set(Dog::hp, 80);
  objects.create(registry->class_named("Puppy")).set("HP", "3");
  CHECK(seen == std::vector<std::string>{"Dog 80 70 bite", "Puppy 10 3 "});
}

TEST_CASE_METHOD(Kennel, "Force notifies of an equal value") {
  int barks = 0;
  Object& dog = rex();
  dog.observe(Dog::bark, [&](Object&, int64_t, int64_t) { ++barks; });
  dog.set(Dog::bark, 0);
  rex().set(Dog::bark, 0);
  CHECK(barks == 1);
}

TEST_CASE_METHOD(Kennel, "an observer may cancel, subscribe and destroy") {
  Object& dog = rex();
  int first_calls = 0;
  int later_calls = 0;
  Subscription first;
  first = objects.observe(Dog::level, [&](Object&, int64_t, int64_t) {
    ++first_calls;
    first.cancel();
    for (int i = 0; i < 20; ++i) {
      objects.observe(Dog::level, [&](Object& self, int64_t, int64_t) {
        ++later_calls;
        self.destroy();
      });
    }
  });

  dog.set(Dog::level, 1);
  CHECK(later_calls == 0);
  dog.set(Dog::level, 2);
  CHECK(first_calls == 1);
  CHECK(later_calls == 1);
}

TEST_CASE_METHOD(Kennel, "an endless cycle of observers ends in an error that names it") {
  objects.observe(Dog::level, [](Object& dog, int64_t, int64_t now) { dog.set(Dog::bark, now); });
  objects.observe(Dog::bark,
                  [](Object& dog, int64_t, int64_t now) { dog.set(Dog::level, now + 1); });

  CHECK_THROWS_WITH(rex().set(Dog::level, 1), says("Dog.Bark -> Dog.Level -> Dog.Bark"));
  objects.end_tick();
}

TEST_CASE_METHOD(Kennel, "a handle to a destroyed object stays empty when its place is reused") {
  Object& dog = rex();
  const Handle handle = dog;
  const Handle collar = dog.add_child("Collar");
  const ObjectId id = dog.id();
  CHECK(handle->id() == id);

  dog.destroy();
  objects.end_tick();
  rex();
  rex();
  CHECK_FALSE(handle);
  CHECK_FALSE(collar);
  CHECK(objects.find(id) == nullptr);
  CHECK_THROWS(handle->id());
}

TEST_CASE_METHOD(Kennel, "a tree refuses cycles, great depth and pinned children") {
  Object& dog = rex();
  Object* deepest = &dog;
  for (int depth = 1; depth < 32; ++depth) deepest = &deepest->add_child("Collar");

  CHECK_THROWS_WITH(deepest->add_child("Collar"), says("32 deep"));
  CHECK(objects.size() == 32);
  CHECK_THROWS_WITH(dog.set_parent(deepest), says("own ancestor"));

  dog.set_pinned(true);
  CHECK_THROWS(dog.set_parent(&rex()));
  CHECK_THROWS(dog.destroy());
}

TEST_CASE("classes can be extended in code, past 64 members") {
  Declarations declarations = kennel();
  for (int i = 0; i < 200; ++i) {
    declarations.extend("Thing").properties.push_back({fmt::format("Extra{}", i)});
  }
  Kennel large(declarations);
  Object& dog = large.rex();
  dog.set("Extra199", int64_t{5});
  dog.set(Dog::hp, 1);

  std::vector<std::string> changed;
  dog.changes().members().each(
      [&](uint32_t member) { changed.push_back(dog.type().member_name(member)); });
  CHECK(changed == std::vector<std::string>{"Extra199", "HP"});
}

}  // namespace
}  // namespace throng::test
