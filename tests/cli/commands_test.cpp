#include "throng/data/value_json.hpp"
#include "throng/runtime/folders.hpp"

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"
#include "support/servers.hpp"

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

TEST_CASE("gen leaves a file alone that would be the same") {
  const Scratch folder;
  const std::vector<std::string> gen{
      "gen", source_folder() / "config", "--lang", "cpp", "--out", folder.path()};
  REQUIRE(run_throng(gen).status == 0);
  const auto long_ago = last_write_time(folder / "classes.hpp") - 1h;
  last_write_time(folder / "classes.hpp", long_ago);

  REQUIRE(run_throng(gen).status == 0);
  CHECK((last_write_time(folder / "classes.hpp") == long_ago));
}

TEST_CASE("a dry run of migrate leaves an empty database empty") {
  const Scratch folder;
  const std::string url = MysqlServer::shared().new_database();
  const std::vector<std::string> dry_run{
      "migrate", "--dry-run",   "--config", source_folder() / "config",
      "--data",  folder.path(), "--mysql",  url};
  for (int run = 0; run < 2; ++run) {
    const Ran ran = run_throng(dry_run);
    CHECK(ran.status == 0);
    CHECK_THAT(ran.output, says("The database is empty"));
  }
}

TEST_CASE("migrate never takes the sample's classes for those of a realm") {
  const Scratch empty;
  const Ran ran =
      run({"env", "--chdir", empty.path(), program_folder() / "throng", "migrate", "--discard"});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.output, says("name the game's data with --config"));
}

}  // namespace
}  // namespace throng::test
