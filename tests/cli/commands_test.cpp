#include "throng/data/value_json.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

TEST_CASE("every command has help with an example, and wrong usage is status 2") {
  for (const char* command : {"up", "bots", "check", "export", "gen", "gm", "import", "workbooks",
                              "migrate", "new", "probe", "restored", "secrets", "test"}) {
    CHECK_THAT(run_throng({command, "--help"}).output,
               says(std::string("Example:\n  throng ") + command));
    CHECK(run_throng({command, "--no-such-option"}).status == 2);
  }
  CHECK(run_throng({}).status == 2);
}

TEST_CASE("check counts good data, and fails on bad with its problems as JSON") {
  const Scratch folder;
  folder.copy("config", "game");
  const auto check = [&](int status) {
    const Ran ran = run_throng({"check", folder / "game", "--json"});
    CHECK(ran.status == status);
    return parse_json(ran.output).or_throw();
  };
  CHECK(check(0)["classes"]["Herb"] == Json{{"properties", 4}, {"records", 0}, {"elements", 2}});

  folder.edit("game/classes/Moving.xml", "float", "int");
  folder.edit("game/elements/Critter.xml", "1.5", "2");
  for (int monster = 0; monster < 2; ++monster)
    folder.edit("game/elements/Monster.xml", "3.5", "4");
  CHECK_THAT(check(1)["errors"].dump(), says("Player.Speed must be a float"));

  folder.edit("game/scenes/Town.xml", "\"Hen\"", "\"Hem\"");
  CHECK(check(1)["errors"] ==
        Json{"scenes/Town.xml:3: ConfigID \"Hem\" names no element; did you mean Hen?"});
}

}  // namespace
}  // namespace throng::test
