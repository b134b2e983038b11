#pragma once

#include <memory>
#include <string>

#include "throng/store/sql.hpp"

#include "support/programs.hpp"
#include "support/scratch.hpp"

namespace throng::test {

/// A real Redis on a free port, with a password, that keeps nothing across a restart.
class RedisServer {
 public:
  RedisServer() { start(); }

  std::string url() const { return fmt::format("redis://:p%40ss@127.0.0.1:{}", port_); }
  void start();
  void kill() { process_.reset(); }
  pid_t pid() const { return process_->pid(); }

  /// What redis-cli prints for that command.
  std::string command(std::vector<std::string> words) const;

 private:
  Scratch folder_;
  uint16_t port_ = free_ports();
  std::unique_ptr<ChildProcess> process_;
};

/// A real MariaDB on a free port; or MySQL, given the path of its `mysqld`.
class MysqlServer {
 public:
  explicit MysqlServer(std::string mysqld = {});

  /// One for all the tests of this process that do not disturb it. It is MySQL if TEST_MYSQLD
  /// is set.
  static MysqlServer& shared();

  /// Makes an empty database and a user with a password, and returns their URL.
  std::string new_database();

  void start(const std::vector<std::string>& options = {});
  void kill() { process_.reset(); }
  pid_t pid() const { return process_->pid(); }
  uint16_t port() const { return port_; }
  std::unique_ptr<Sql> connect_as_root() const;

 private:
  std::string mysqld_;
  Scratch folder_;
  uint16_t port_ = free_ports();
  int databases_ = 0;
  std::unique_ptr<ChildProcess> process_;
};

std::unique_ptr<Sql> connect_to(const std::string& mysql_url);

}  // namespace throng::test
