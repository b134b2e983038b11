#include "throng/gm/command.hpp"

#include "throng/gm/line.hpp"

#include "support/catch.hpp"

namespace throng::test {
namespace {

const gm::Command tell("tell PLAYER [TEXT...]", "", gm::Role::Viewer);

TEST_CASE("a console line is read as people type it") {
  const auto read = [](const std::string& line) {
    auto arguments = tell.bind(line).or_throw();
    return arguments["PLAYER"] + '|' + arguments["TEXT"];
  };
  CHECK(read("  Ann \t ") == "Ann|");
  CHECK(read(R"("Ann Lee"  two  words )") == "Ann Lee|two  words");
  CHECK(read(R"(Ann\ Lee " padded \"so\" ")") == "Ann Lee| padded \"so\" ");
  CHECK(read(R"(O'Neil {"a": "b\n"})") == R"(O'Neil|{"a": "b\n"})");
  CHECK(read(R"(Ann "a" or "b")") == R"(Ann|"a" or "b")");
  CHECK(read(R"(Ann "")") == "Ann|");
  CHECK(read(gm::as_word(R"(a "b" \c)")) == R"(a "b" \c|)");

  CHECK(error_of(tell.bind("")) == "PLAYER is missing; write tell PLAYER [TEXT...]");
  CHECK(error_of(tell.bind("\"Ann")) == "a double quote is not closed");
  CHECK_THAT(error_of(gm::Command("stop", "", {}).bind("now")), says("is left over"));
}

TEST_CASE("a malformed usage is refused when it is declared") {
  const std::string usage = GENERATE("", "Tell", "tell [A] B", "tell A... B", "tell [A", "tell  A");
  CHECK_THROWS_WITH(gm::Command(usage, "", {}), says("is not a usage"));
}

TEST_CASE("a duration has a unit, and is at most a hundred years") {
  CHECK(gm::parse_duration("90m").or_throw() == 90min);
  CHECK(gm::parse_duration("4000000000w").or_throw() == gm::parse_duration("Forever").or_throw());
  for (const char* bad : {"", "10", "h", "0s", "-1h", "1.5h", "99999999999d"})
    CHECK_FALSE(gm::parse_duration(bad));
}

}  // namespace
}  // namespace throng::test
