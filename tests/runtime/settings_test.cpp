#include "throng/data/files.hpp"
#include "throng/runtime/secrets.hpp"
#include "throng/store/stores.hpp"

#include "support/catch.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {
namespace {

struct Folder : Scratch {
  Result<Settings> load(const std::string& xml, const Environment& environment = {}) const {
    write("cluster.xml", "<XML>\n" + xml + "</XML>");
    return Settings::load(path(), path() / "data", environment);
  }
};

TEST_CASE_METHOD(Folder, "the environment overrides the file, which overrides the defaults") {
  const Settings settings =
      load(R"(<gate port=" 8000 "/><Game TickRate="30"/>)", {{"THRONG_GAME_TICK_RATE", "10"}})
          .or_throw();
  CHECK(settings.gate_address().or_throw() == Address{"127.0.0.1", 8000});
  CHECK(settings.tick_rate == 10);
  CHECK(settings.login_bind == "127.0.0.1");
}

TEST_CASE_METHOD(Folder, "a bad setting is named, with where it was set") {
  CHECK_THAT(error_of(load(R"(<Gate Port="99999"/>)")),
             says("cluster.xml:2: Gate Port: \"99999\" is not a whole number from 1 to 65535"));
  CHECK_THAT(error_of(load(R"(<Gate Prot="1"/>)")), says("<Gate> has no attribute Prot"));
  CHECK_THAT(error_of(load("<Gates/>")), says("<Gates> does not belong here"));
  CHECK_THAT(error_of(load("", {{"THRONG_LOG_LEVEL", "loud"}})),
             says("THRONG_LOG_LEVEL: Log Level"));
  CHECK_THAT(error_of(load("", {{"THRONG_GATE_PROT", "1"}})),
             says("THRONG_GATE_PROT: there is no such"));
  CHECK_THAT(error_of(load(R"(<Gate Advertise="play.example.com"/>)")), says("not a loopback"));
  CHECK_THAT(error_of(load(R"(<Cluster Secret="hunter2"/>)")),
             says("at least 32") && !says("hunter2"));
}

TEST_CASE_METHOD(Folder, "secrets are generated once, for their owner's eyes only") {
  Settings first = load("").or_throw();
  Settings second = first;
  load_secrets(first).or_throw();
  load_secrets(second).or_throw();

  CHECK(first.cluster_secret.size() >= shortest_secret);
  CHECK(first.cluster_secret == second.cluster_secret);
  CHECK(first.cluster_secret != first.token_secret);
  using std::filesystem::perms;
  CHECK(status(path() / "data/secrets/cluster").permissions() ==
        (perms::owner_read | perms::owner_write));
}

TEST_CASE_METHOD(Folder, "a store's password may be in a file, but not in its URL too") {
  const auto problem_with = [&](const std::string& url) {
    const Environment environment{{"THRONG_STORE_REDIS", url},
                                  {"THRONG_STORE_REDIS_PASSWORD_FILE", "password"}};
    const auto stores = Stores::from(load("", environment).or_throw());
    return stores ? "none" : stores.error();
  };
  CHECK_THAT(problem_with("redis://cache"), says("Store RedisPasswordFile") && says("/password"));
  write("password", "hunter2\n");
  CHECK(problem_with("redis://cache") == "none");
  CHECK_THAT(problem_with("redis://:other@cache"), says("the URL has a password too"));
}

TEST_CASE("every setting is in the docs") {
  const std::string docs = read_text_file(source_folder() / "docs/settings.md").or_throw();
  for (const SettingInfo& setting : setting_table()) CHECK_THAT(docs, says(setting.variable()));
}

}  // namespace
}  // namespace throng::test
