#include "throng/store/stores.hpp"

#include "cluster/stranger.hpp"
#include "support/catch.hpp"
#include "support/servers.hpp"

namespace throng::test {
namespace {

struct SecureCluster {
  SecureCluster() {
    // As long as the longest chains that authorities issue.
    std::string names = "IP:127.0.0.1";
    for (int gate = 0; gate < 500; ++gate) names += fmt::format(",DNS:gate-{}.example.com", gate);
    make_certificate(cluster.folder / "config/realm", names);
    cluster.folder.write("config/cluster.xml",
                         R"(<XML><Tls Certificate="realm.pem" Key="realm.key"/></XML>)");
  }

  Tls::Shared trusting(const std::string& file) const {
    return Tls::for_client(cluster.folder / file).or_throw();
  }

  std::string log_in(const std::string& host, const Tls::Shared& tls) {
    Client client(cluster.loop.network(), {.login = {host, cluster.port_base}, .tls = tls});
    std::optional<std::string> result;
    client.log_in_with_token(cluster.token_for("a"),
                             [&](const Answer<>& answer) { result = outcome(answer.problem); });
    cluster.wait([&] { return result.has_value(); });
    return *result;
  }

  Cluster cluster;
};

TEST_CASE_METHOD(SecureCluster,
                 "with a certificate, only a client that checks it and trusts it gets in") {
  cluster.start();
  cluster.tls = trusting("config/realm.pem");
  Player ann(cluster, "Ann");
  // More than one TLS record each way.
  CHECK(ann.command("each me pack me 1000 ; set me Position 300,0,0 ; get me Name " +
                    std::string(40'000, 'x')) == "Ann");
  cluster.wait([&] { return ann.client.world().size() == 1001; });
  cluster.restart("gate-1");
  cluster.wait([&] { return ann.resumes == 1; });

  make_certificate(cluster.folder / "other", "IP:127.0.0.1");
  CHECK_THAT(log_in("127.0.0.1", trusting("other.pem")), says("TLS: self-signed certificate"));
  CHECK_THAT(log_in("localhost", cluster.tls), says("TLS: hostname mismatch"));
  CHECK(log_in("127.0.0.1", nullptr) == "BAD_MESSAGE: this port needs TLS");
  CHECK(run_throng({"bots", "--data", cluster.folder / "data", "--count", "20", "--seconds", "0.5"})
            .status == 0);
}

TEST_CASE_METHOD(SecureCluster, "the Python client plays over TLS") {
  cluster.start();
  const ChildProcess python(
      {{"/usr/bin/python3", source_folder() / "clients/python/play.py", "--tls",
        to_string(cluster.login()), "Monty", "--motto", "In private"},
       {{"PLAYER_PASSWORD", "spam and eggs"},
        {"SSL_CERT_FILE", cluster.folder / "config/realm.pem"}},
       cluster.folder / "python"});
  cluster.wait([&] { return cluster.gm("get Monty Motto").output.contains("In private"); });
  CHECK_THAT(cluster.gm("players").output, says("Monty"));
}

TEST_CASE_METHOD(SecureCluster, "the console uses the certificate once it leaves loopback") {
  cluster.environment["THRONG_GM_BIND"] = "0.0.0.0";
  cluster.start();
  const Environment key{{"THRONG_GM_KEY", cluster.folder.read("data/secrets/gm").substr(0, 43)}};
  const auto ask = [&](const std::string& scheme, std::vector<std::string> more) {
    more.insert(more.begin(), {"gm", "-c", "status", "--url",
                               fmt::format("{}://127.0.0.1:{}", scheme, cluster.port_base + 2)});
    return run_throng(more, key).status;
  };
  CHECK(ask("https", {"--authorities", cluster.folder / "config/realm.pem"}) == 0);
  CHECK(ask("https", {}) == 1);
  CHECK(ask("http", {}) == 1);
  CHECK(cluster.gm("status").status == 0);
}

TEST_CASE_METHOD(SecureCluster, "a key that is not the certificate's stops the start") {
  make_certificate(cluster.folder / "other", "IP:127.0.0.1");
  cluster.environment["THRONG_TLS_KEY"] = cluster.folder / "other.key";
  cluster.launch();
  CHECK(cluster.wait_for_exit() == 1);
  CHECK_THAT(cluster.log(), says("other.key is not that certificate's key"));
}

TEST_CASE("MySQL is reached over TLS when that is asked for, or not at all") {
  const Scratch folder;
  make_certificate(folder / "db", "IP:127.0.0.1");
  make_certificate(folder / "other", "IP:127.0.0.1");
  MysqlServer server(process_environment()["TEST_MYSQLD"]);
  Settings settings{.mysql_url = server.new_database(), .mysql_tls = "on"};
  const auto cipher = [&] {
    return Stores::from(settings)
        .or_throw()
        .sql()
        ->run("SHOW STATUS LIKE 'Ssl_cipher'")
        .rows.at(0)
        .text(1);
  };
  if (process_environment()["TEST_MYSQLD"].empty())
    CHECK_THROWS_WITH(cipher(), says("TLS") || says("SSL"));

  server.kill();
  server.start(
      {"--ssl-cert=" + (folder / "db.pem").string(), "--ssl-key=" + (folder / "db.key").string()});
  CHECK_FALSE(cipher().empty());
  settings.mysql_tls = "auto";
  settings.mysql_authorities = folder / "db.pem";
  CHECK_FALSE(cipher().empty());
  settings.mysql_authorities = folder / "other.pem";
  CHECK_THROWS_WITH(cipher(), says("certificate"));
}

}  // namespace
}  // namespace throng::test
