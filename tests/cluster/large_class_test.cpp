#include "cluster/cluster.hpp"
#include "cluster/player.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

TEST_CASE("a class the size of NoahGameFrame's Player replicates and saves") {
  std::string xml = R"(<XML><Properties><Property Id="Name" Type="string" Public="1"/>
                       <Property Id="Position" Type="vector3" Public="1"/>)";
  const std::array<std::pair<const char*, const char*>, 6> types{{{"int", "-7"},
                                                                  {"float", "2.5"},
                                                                  {"string", "text"},
                                                                  {"object", "3-4"},
                                                                  {"vector2", "1,2"},
                                                                  {"vector3", "1,2,3"}}};
  for (int i = 0; i < 75; ++i) {
    xml += fmt::format(R"(<Property Id="P{}" Type="{}" Public="{}" Private="1" Save="1"/>)", i,
                       types[i % 6].first, i % 5 == 4);
  }
  xml += "</Properties><Records>";
  for (int record = 0; record < 6; ++record) {
    xml += fmt::format(R"(<Record Id="R{}" Row="512" Public="{}" Private="1" Save="1">)", record,
                       record == 5);
    for (int column = 0; column < 32; ++column)
      xml += fmt::format(R"(<Col Tag="C{}" Type="{}"/>)", column, types[column % 6].first);
    xml += "</Record>";
  }

  Cluster cluster;
  cluster.folder.write("config/Player.xml", xml + "</Records></XML>");
  cluster.start();
  Player ann(cluster, "Ann", GENERATE(wire::COMPACT, wire::NAMED));
  Player bob(cluster, "Bob");
  for (const int i : {0, 1, 2, 3, 62, 63, 64, 65, 74})
    ann.command(fmt::format("set me P{} {}", i, types[i % 6].second));
  for (int record = 0; record < 6; ++record)
    ann.command(fmt::format("row me R{} 511 C0 {} C31 0.5", record, record + 1));

  for (const bool restarted : {false, true}) {
    if (restarted) {
      REQUIRE(cluster.stop() == 0);
      cluster.start();
      ann.join("Ann");
      bob.join("Bob");
    }
    bob.sync();
    for (const int i : {0, 1, 2, 3, 62, 63, 64, 65, 74})
      CHECK(to_string(ann.self().get(fmt::format("P{}", i))) == types[i % 6].second);
    for (int record = 0; record < 6; ++record) {
      CHECK(ann.self().record(fmt::format("R{}", record))[511].get("C0") ==
            Value(int64_t{record + 1}));
    }
    Object& seen = *bob.sees(ann.id());
    CHECK(seen.get("P74") == Value("text"));
    CHECK(seen.get("P62") == Value(""));
    CHECK(seen.record("R5")[511].get("C31") == Value(0.5));
    CHECK(seen.record("R4").empty());
  }
}

}  // namespace
}  // namespace throng::test
