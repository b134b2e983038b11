#include "throng/data/value_json.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

TEST_CASE("every command has help with an example, and wrong usage is status 2") {
  for (const char* command :
       {"up", "bots", "check", "export", "gen", "gm", "probe", "restored", "secrets"}) {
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
  CHECK_THAT(check(1)["errors"].dump(), says("Player.Speed must be a float"));

  folder.edit("game/scenes/Town.xml", "\"Hen\"", "\"Hem\"");
  CHECK(check(1)["errors"] == Json{"scenes/Town.xml:3: ConfigID \"Hem\" names no element"});
}

TEST_CASE("generated handles compile with awkward names, and a wrong type does not") {
  const Scratch folder;
  folder.write("LogicClass.xml", R"(<XML><Class Id="class" Path="a.xml"/></XML>)");
  folder.write("a.xml", R"(<XML><Properties>
      <Property Id="class" Type="int" Desc="ends in \"/>
      <Property Id="class_" Type="string" Desc="a&#10;b */"/>
      <Property Id="co_await" Type="float"/><Property Id="NULL" Type="object"/></Properties>
      <Records><Record Id="new" Row="1">
      <Col Tag="name" Type="int"/><Col Tag="std" Type="int"/></Record></Records></XML>)");
  REQUIRE(run_throng({"gen", folder.path(), "--lang", "cpp", "--out", folder.path()}).status == 0);

  const auto compile = [&](const std::string& statement) {
    folder.write("use.cpp",
                 "#include \"classes.hpp\"\n#include \"throng/core/object.hpp\"\n"
                 "void use(throng::Object& o) { using T = classes::class_; " +
                     statement + "; }");
    return run({THRONG_COMPILER, "-std=c++20", "-fsyntax-only", "-I",
                program_folder() / "../include/core", folder / "use.cpp"});
  };
  const Ran good = compile(
      "o.set(T::class__, 1); o.set(T::class___, \"a\"); o.record(T::new_)[0].set(T::new_.name, 2)");
  INFO(good.output);
  CHECK(good.status == 0);
  CHECK(compile("o.set(T::class__, \"text\")").status != 0);
}

}  // namespace
}  // namespace throng::test
