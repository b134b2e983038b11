#include "throng/core/timers.hpp"

#include "support/catch.hpp"
#include "support/kennel.hpp"

namespace throng::test {
namespace {

struct Clock {
  void pass(Duration time) { timers.advance(timers.now() + time); }
  std::function<void()> note(char mark) {
    return [this, mark] { fired += mark; };
  }

  std::string fired;
  std::string failures;
  Guard guard{[this](const std::string& text) { failures += text; }};
  Timers timers{Time(), guard};
};

TEST_CASE_METHOD(Clock, "timers fire in the order of their deadlines, unless cancelled") {
  timers.start(3s, {}, nullptr, note('c'));
  timers.start(1s, {}, nullptr, note('a'));
  timers.cancel(timers.start(2s, {}, nullptr, note('b')));

  pass(999ms);
  CHECK(fired.empty());
  pass(5s);
  CHECK(fired == "ac");
  CHECK(timers.size() == 0);
}

TEST_CASE_METHOD(Clock, "a repeating timer keeps its rhythm, and does not burst after a stall") {
  timers.start(1s, 1s, nullptr, note('x'));
  pass(100500ms);
  CHECK(fired == "x");
  pass(500ms);
  CHECK(fired == "xx");
}

TEST_CASE_METHOD(Clock,
                 "a timer may cancel itself, and one that it starts waits for the next tick") {
  TimerId id{};
  id = timers.start(1s, 1s, nullptr, [&] {
    timers.cancel(id);
    timers.start({}, {}, nullptr, note('n'));
    fired += 'r';
  });
  pass(1s);
  CHECK(fired == "r");
  pass(5s);
  CHECK(fired == "rn");
}

TEST_CASE_METHOD(Clock,
                 "a timer that throws is reported with its object, and the rest still fire") {
  Kennel kennel;
  timers.start(1s, {}, &kennel.rex(), [] { throw Error("no bone"); });
  timers.start(1s, {}, nullptr, note('b'));
  pass(1s);
  CHECK(failures == "a timer failed on Dog 7-1: no bone");
  CHECK(fired == "b");
}

}  // namespace
}  // namespace throng::test
