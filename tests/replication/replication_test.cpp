#include <random>

#include "replication/rig.hpp"
#include "support/catch.hpp"
#include "support/kennel.hpp"

namespace throng::test {
namespace {

Declarations with_secrets() {
  Declarations all = kennel();
  all.extend("Thing").properties[1].precision = 0.01;
  all.extend("Dog").properties.push_back({"Diary", Type::String, Flags::Private});
  all.extend("Dog").properties.push_back({"Plot", Type::String, Flags::Save});
  return all;
}

struct Yard : Rig {
  Yard() : Rig(with_secrets()) {}

  Watcher& join(Vector3 position, wire::Encoding encoding = wire::COMPACT, uint64_t gate = 1) {
    Watcher& watcher = watch(yard.spawn("Rex", position), encoding, gate);
    tick();
    tick();
    return watcher;
  }

  Scene& yard = scenes.host("Yard", {});
};

Object& own_copy(Rig::Watcher& watcher) {
  return *watcher.copy.find(watcher.character->id());
}

TEST_CASE_METHOD(Yard, "pacing across the edge of view gives one enter and no leave") {
  Watcher& watcher = join({}, GENERATE(wire::COMPACT, wire::NAMED));
  int enters = 0;
  int leaves = 0;
  watcher.copy.on_enter = [&](Object&) { ++enters; };
  watcher.copy.on_leave = [&](Object&) { ++leaves; };

  Object& dog = yard.spawn("Rex", {-53, 0, 0});
  tick();
  CHECK(enters == 0);
  for (int step = 0; step < 20; ++step) {
    dog.set(builtin::position, {step % 2 == 0 ? -49.F : -54.F, 0, 0});
    for (uint32_t ticks = 0; ticks < View::ticks_between_turns; ++ticks) tick();
  }
  CHECK(enters == 1);
  CHECK(leaves == 0);

  dog.set(builtin::position, {-55.1F, 0, 0});
  for (uint32_t ticks = 0; ticks < View::ticks_between_turns; ++ticks) tick();
  CHECK(leaves == 1);
}

TEST_CASE_METHOD(Yard, "what walks out of a scene that was all within sight leaves the view") {
  Object& dog = yard.spawn("Rex", {});
  const Watcher& watcher = join({});
  for (int metres = 1; metres <= 60; ++metres) {
    dog.set(builtin::position, {static_cast<float>(metres), 0, 0});
    tick();
    if (metres <= 55) REQUIRE(watcher.copy.find(dog.id()));
  }
  CHECK_FALSE(watcher.copy.find(dog.id()));
}

TEST_CASE_METHOD(Yard, "a spawn, a jump and a removal each show in the same tick") {
  Watcher& watcher = join({});
  for (int wait = GENERATE(0, 1, 2, 3); wait > 0; --wait) tick();

  // Enough, the second time, that the view searches the grid rather than the list of newcomers.
  for (int far = GENERATE(0, 100); far > 0; --far) yard.spawn("Rex", {200, 0, 0});
  Object& dog = yard.spawn("Rex", {49.9F, 0, 0});
  tick();
  CHECK(watcher.copy.size() == 2);

  dog.set(builtin::position, {55.1F, 0, 0});
  tick();
  CHECK(watcher.copy.size() == 1);

  watcher.character->set(builtin::position, {5.2F, 0, 0});
  tick();
  CHECK(watcher.copy.size() == 2);

  dog.destroy();
  tick();
  CHECK(watcher.copy.size() == 1);
}

TEST_CASE_METHOD(Yard, "a line to all crosses to a gate once, and waits behind a viewer's saves") {
  Watcher& holder = join({}, wire::COMPACT);
  const Watcher& other = join({}, wire::NAMED);
  const Watcher& third = join({}, wire::COMPACT);
  for (int settling = 0; settling < 3; ++settling) tick();

  const std::string line(1000, 'x');
  holder.viewer->hold();
  replicator.send_to_all(chat(line));
  batch_bytes = 0;
  tick();
  CHECK(batch_bytes < 1100);
  CHECK((other.chats == std::vector{line} && third.chats == other.chats));
  CHECK(holder.chats.empty());

  replicator.send_to_all(chat("later"));
  tick();
  CHECK((holder.chats == std::vector<std::string>{line, "later"} && other.chats == holder.chats));
}

TEST_CASE_METHOD(Yard, "a viewer that leaves takes that tick's lines to all with it") {
  const Watcher& traveller = join({});
  replicator.send_to_all(chat("last call"));
  CHECK(replicator.remove_viewer(*traveller.viewer).messages == chat("last call"));
}

TEST_CASE_METHOD(Yard, "no byte holds another's Private value, or a server-only one") {
  const auto encoding = GENERATE(wire::COMPACT, wire::NAMED);
  Watcher& owner = join({}, encoding);
  owner.character->set("Diary", "first secret");
  owner.character->set("Plot", "server secret");
  Watcher& other = join({}, encoding);
  owner.character->set("Diary", "second secret");
  owner.character->set(Dog::name, "public name");
  tick();

  CHECK(own_copy(owner).get("Diary") == Value("second secret"));
  CHECK_THAT(owner.received, !says("server secret") && !says("Plot"));
  CHECK_THAT(other.received, says("public name") && !says("secret"));
}

TEST_CASE_METHOD(Yard, "an owner sees a Save change, and what follows it, only once it is stored") {
  Watcher& owner = join({}, GENERATE(wire::COMPACT, wire::NAMED));
  owner.character->set(Dog::level, 1);
  owner.viewer->send(chat("reply"));
  tick();

  owner.character->set(Dog::level, 2);
  owner.character->set("Diary", "not saved");
  tick(false);
  tick(false);
  CHECK(own_copy(owner).get(Dog::level) == 0);
  CHECK(own_copy(owner).get("Diary") == Value("not saved"));
  CHECK(owner.chats.empty());

  tick();
  CHECK(own_copy(owner).get(Dog::level) == 1);
  CHECK(owner.chats.size() == 1);
  tick();
  CHECK(own_copy(owner).get(Dog::level) == 2);
}

TEST_CASE_METHOD(Yard, "a reply waits for a Save change that its owner cannot see") {
  Watcher& owner = join({});
  owner.character->set("Plot", "thickens");
  owner.viewer->send(chat("reply"));
  tick();
  tick(false);
  CHECK(owner.chats.empty());
  tick();
  CHECK(owner.chats.size() == 1);
}

TEST_CASE_METHOD(Yard, "an owner sees a server-only child only if it holds something visible") {
  Watcher& owner = join({}, GENERATE(wire::COMPACT, wire::NAMED));
  Object& box = owner.character->add_child("Ball");
  tick();
  tick();
  CHECK(owner.copy.size() == 1);

  const Object& inside = box.add_child("Rex");
  tick();
  tick();
  REQUIRE(owner.copy.size() == 3);
  CHECK(owner.copy.find(inside.id())->parent()->id() == box.id());
}

TEST_CASE_METHOD(Yard, "hiding covers that tick's changes, children and events") {
  const auto encoding = GENERATE(wire::COMPACT, wire::NAMED);
  Object& dog = yard.spawn("Rex", {});
  Object& collar = dog.add_child("Collar");
  Watcher& blinded = join({}, encoding);
  Watcher& witness = join({}, encoding);
  const bool dies = GENERATE(false, true);

  dog.set(Dog::name, "sneaky");
  replicator.send_to_view(collar, chat("jingle"));
  dog.node().hide_from(*blinded.character);
  if (dies) dog.destroy();
  tick();

  CHECK(blinded.copy.size() == 2);
  CHECK_THAT(blinded.received, !says("sneaky") && !says("jingle"));
  CHECK(witness.copy.size() == (dies ? 2 : 4));
  CHECK(witness.chats == std::vector<std::string>{"jingle"});
}

TEST_CASE_METHOD(Yard, "Force is sent once in a tick, even with an equal value") {
  Object& dog = yard.spawn("Rex", {});
  Watcher& watcher = join({}, GENERATE(wire::COMPACT, wire::NAMED));
  int barks = 0;
  watcher.copy.observe(Dog::bark, [&](Object&, int64_t, int64_t) { ++barks; });
  dog.set(Dog::bark, 0);
  dog.set(Dog::bark, 0);
  tick();
  tick();
  CHECK(barks == 1);
}

TEST_CASE_METHOD(Yard, "a change crosses to a gate once, and only in the encodings in use") {
  Object& dog = yard.spawn("Rex", {});
  const auto bytes_of_a_step = [&] {
    batch_bytes = 0;
    dog.set(builtin::position, dog.get(builtin::position) + Vector3{0.3F, 0.1F, 0.3F});
    tick();
    return batch_bytes;
  };
  Watcher& first = join({});
  const size_t for_one = bytes_of_a_step();
  for (int i = 0; i < 30; ++i) join({});

  first.received.clear();
  CHECK(bytes_of_a_step() == for_one);
  CHECK_FALSE(last_batch.has_named());
  CHECK(first.received.size() == 8);

  batch_bytes = 0;
  tick();
  CHECK(batch_bytes == 0);
}

TEST_CASE_METHOD(Yard, "one change among a thousand still objects is found") {
  std::vector<Object*> dogs(1000);
  for (Object*& dog : dogs) dog = &yard.spawn("Rex", {});
  Watcher& watcher = join({});
  dogs[127]->set(Dog::level, 1);
  dogs[256]->set(Dog::level, 2);
  dogs[999]->set(Dog::name, std::string(200, 'n'));
  tick();

  CHECK(watcher.copy.find(dogs[127]->id())->get(Dog::level) == 1);
  CHECK(watcher.copy.find(dogs[256]->id())->get(Dog::level) == 2);
  CHECK(watcher.copy.find(dogs[999]->id())->get(Dog::name).size() == 200);
}

TEST_CASE_METHOD(Yard, "those in a crowd each get the changes of their own view") {
  std::mt19937 random(GENERATE(1, 2));
  std::vector<Object*> dogs(400);
  for (Object*& dog : dogs) dog = &yard.spawn("Rex", {});
  for (int i = 0; i < 6; ++i) join({});

  for (int64_t level = 1; level <= 30; ++level) {
    // Most watchers see the same, and so share bytes, but for a few dogs that hide from one.
    const auto blinded = std::next(watchers.begin(), static_cast<int>(random() % watchers.size()));
    dogs[random() % dogs.size()]->node().hide_from(*blinded->character);
    for (Object*& dog : dogs) {
      if (random() % 30 < static_cast<size_t>(level)) dog->set(Dog::level, level);
      if (random() % 50 == 0) dog->set(Dog::name, std::string(random() % 40, 'n'));
      if (random() % 100 == 0) std::exchange(dog, &yard.spawn("Rex", {}))->destroy();
    }
    tick();

    for (const Watcher& watcher : watchers) {
      const auto is_right = [&](const Object* dog) {
        const Object* copy = watcher.copy.find(dog->id());
        if (dog->node().hidden_from(watcher.character->id())) return copy == nullptr;
        return copy && copy->get(Dog::level) == dog->get(Dog::level) &&
               copy->get(Dog::name) == dog->get(Dog::name);
      };
      REQUIRE(std::ranges::all_of(dogs, is_right));
    }
  }
}

TEST_CASE_METHOD(Yard, "damaged bytes make a client's copy fail cleanly") {
  yard.spawn("Rex", {1, 2, 3}).record(Dog::friends).add({{Dog::friend_name, "Lassie"}});
  const std::string good = join({}, GENERATE(wire::COMPACT, wire::NAMED)).received;

  std::mt19937 random(GENERATE(1));
  int failures = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string bytes = good;
    bytes[random() % bytes.size()] = static_cast<char>(random());
    Mirror copy;
    wire::ServerMessage message;
    std::string_view rest = bytes;
    for (std::string_view frame; take_frame(rest, rest.size(), frame) == Framing::Whole;) {
      if (parse(message, frame) && !copy.apply(message)) ++failures;
    }
  }
  CHECK(failures > 100);
}

}  // namespace
}  // namespace throng::test
