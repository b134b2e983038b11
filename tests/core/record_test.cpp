#include "support/catch.hpp"
#include "support/kennel.hpp"

namespace throng::test {
namespace {

struct WithFriends : Kennel {
  Row befriend(const std::string& name) const { return friends.add({{Dog::friend_name, name}}); }

  std::string list() const {
    std::string text;
    for (const Row row : friends)
      text += fmt::format("{}{} ", row.number(), row.get(Dog::friend_name));
    return text;
  }

  Object& dog = rex();
  Record friends = dog.record(Dog::friends);
};

TEST_CASE_METHOD(WithFriends, "rows keep their numbers, and a new one takes the lowest free") {
  befriend("a");
  const Row second = befriend("b");
  befriend("c");
  second.remove();
  CHECK(list() == "0a 2c ");
  CHECK_THROWS_WITH(second.get(Dog::fondness), "Friends has no row 1");

  CHECK(befriend("d").get(Dog::fondness) == 1);
  CHECK(list() == "0a 1d 2c ");
  CHECK_THROWS_WITH(befriend("e"), says("Friends is full"));
}

TEST_CASE_METHOD(WithFriends, "rows can be found, swapped, moved and cleared") {
  befriend("a");
  befriend("b");
  CHECK(friends.find(Dog::friend_name, "b").value_or(friends[0]).number() == 1);
  CHECK_FALSE(friends.find(Dog::friend_name, "z"));

  friends.swap(0, 1);
  friends.swap(1, 2);
  CHECK(list() == "0b 2a ");
  CHECK_THROWS(friends.swap(0, 3));

  friends.clear();
  CHECK(friends.empty());
}

TEST_CASE_METHOD(WithFriends, "a refused cell leaves the record as it was") {
  CHECK_THROWS_WITH(friends.add({{Dog::friend_name, "a"}, {Dog::fondness, -1}}),
                    "Friends.Fondness: -1 is not 0 or more");
  CHECK(friends.empty());
  CHECK_THROWS(befriend("a").set(Dog::fondness, -1));
  CHECK(friends[0].get("Fondness") == Value(int64_t{1}));
}

TEST_CASE_METHOD(WithFriends, "an observer of a record sees each change with its cells") {
  std::string seen;
  objects.observe(Dog::friends, [&](Object&, const RecordChange& change) {
    seen += fmt::format("{}{}:{}>{}{} ", "ACRS"[static_cast<int>(change.kind)], change.row,
                        change.before(Dog::fondness), change.now(Dog::fondness), change.reason);
  });

  const Row row = friends.add({{Dog::fondness, 5}});
  row.set(Dog::fondness, 6, "treat");
  row.set(Dog::fondness, 6);
  friends.swap(0, 2);
  friends[2].remove();
  CHECK(seen == "A0:0>5 C0:5>6treat S0:0>0 R2:6>0 ");
}

TEST_CASE_METHOD(WithFriends, "an observer may edit the record that it observes") {
  objects.observe(Dog::friends, [&](Object&, const RecordChange& change) {
    if (change.kind == RecordChange::Kind::Changed && change.now(Dog::fondness) == 0) {
      friends[change.row].remove();
    }
  });
  befriend("a");
  befriend("b");
  for (const Row row : friends) row.set(Dog::fondness, 0);
  CHECK(friends.empty());
}

}  // namespace
}  // namespace throng::test
