#include "support/servers.hpp"

#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/store/mysql_driver.hpp"

namespace throng::test {
namespace {

std::vector<std::string> mysql_arguments(const std::string& program, const Scratch& folder) {
  std::vector<std::string> arguments{program, "--no-defaults",
                                     "--datadir=" + (folder / "data").string(),
                                     "--tmpdir=" + folder.path().string()};
  if (geteuid() == 0) arguments.emplace_back("--user=root");
  return arguments;
}

}  // namespace

void RedisServer::start() {
  folder_.write("log", "");
  process_ = std::make_unique<ChildProcess>(
      ChildProcess::Launch{{"redis-server", "--bind", "127.0.0.1", "--port", std::to_string(port_),
                            "--requirepass", "p@ss", "--save", "", "--dir", folder_.path()},
                           {},
                           folder_ / "log"});
  if (!eventually([&] { return folder_.read("log").contains("Ready to accept"); })) {
    throw Error("Redis did not start: {}", folder_.read("log"));
  }
}

std::string RedisServer::command(std::vector<std::string> words) const {
  words.insert(words.begin(), {"redis-cli", "-p", std::to_string(port_)});
  return std::string(trim(run(words, {{"REDISCLI_AUTH", "p@ss"}}).output));
}

MysqlServer::MysqlServer(std::string mysqld) : mysqld_(std::move(mysqld)) {
  auto arguments = mysql_arguments(mysqld_.empty() ? "mariadb-install-db" : mysqld_, folder_);
  if (mysqld_.empty()) {
    arguments.insert(arguments.end(), {"--auth-root-authentication-method=normal", "--skip-test-db",
                                       "--skip-name-resolve"});
  } else {
    folder_.write("root.sql",
                  "CREATE USER root@'127.0.0.1';\n"
                  "GRANT ALL ON *.* TO root@'127.0.0.1' WITH GRANT OPTION;\n");
    arguments.insert(arguments.end(),
                     {"--initialize-insecure", "--init-file=" + (folder_ / "root.sql").string()});
  }
  const Ran installed = run(arguments);
  if (installed.status != 0) throw Error("the database could not be set up: {}", installed.output);
  start();
}

MysqlServer& MysqlServer::shared() {
  static MysqlServer server(process_environment()["TEST_MYSQLD"]);
  return server;
}

void MysqlServer::start(const std::vector<std::string>& options) {
  // Debian keeps the server where an ordinary user's PATH does not look.
  const bool in_sbin = std::filesystem::exists("/usr/sbin/mariadbd");
  const std::string mariadbd = in_sbin ? "/usr/sbin/mariadbd" : "mariadbd";
  auto arguments = mysql_arguments(mysqld_.empty() ? mariadbd : mysqld_, folder_);
  arguments.append_range(options);
  if (!mysqld_.empty()) arguments.emplace_back("--mysqlx=OFF");
  arguments.insert(arguments.end(),
                   {"--bind-address=127.0.0.1", fmt::format("--port={}", port_),
                    "--socket=" + (folder_ / "socket").string(), "--skip-name-resolve"});
  process_ = std::make_unique<ChildProcess>(ChildProcess::Launch{arguments, {}, folder_ / "log"});

  const auto answers = [&] {
    try {
      return connect_as_root()->run("SELECT 1").rows.size() == 1;
    } catch (const SqlError&) {
      return false;
    }
  };
  if (!eventually(answers)) throw Error("the database did not start: {}", folder_.read("log"));
}

std::unique_ptr<Sql> MysqlServer::connect_as_root() const {
  return open_mysql({.user = "root", .address = {"127.0.0.1", port_}});
}

std::string MysqlServer::new_database() {
  const std::string name = fmt::format("realm{}", ++databases_);
  const auto root = connect_as_root();
  root->run(fmt::format("CREATE DATABASE {}", name));
  root->run(fmt::format("CREATE USER {} IDENTIFIED BY 'hunter2'", name));
  root->run(fmt::format("GRANT ALL ON {0}.* TO {0}", name));
  return fmt::format("mysql://{0}:hunter2@127.0.0.1:{1}/{0}", name, port_);
}

std::unique_ptr<Sql> connect_to(const std::string& mysql_url) {
  return open_mysql(StoreUrl::parse(mysql_url, "mysql", 0).or_throw());
}

}  // namespace throng::test
