#pragma once

#include <filesystem>
#include <string>

#include "throng/net/address.hpp"

namespace throng {

/// DATA/run, where `throng up` says what it is running. `process` is a name such as "gate-2".
class RunFolder {
 public:
  explicit RunFolder(const std::filesystem::path& data_folder) : path_(data_folder / "run") {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path pid_file(const std::string& process) const {
    return path_ / (process + ".pid");
  }
  std::filesystem::path ready_file(const std::string& process) const {
    return path_ / (process + ".ready");
  }

  // These exist only while the cluster is up.

  std::filesystem::path login_file() const { return path_ / "login-address"; }
  std::filesystem::path console_file() const { return path_ / "console-url"; }

  /// A link to the realm's certificate, if it has one.
  std::filesystem::path certificate_file() const { return path_ / "certificate.pem"; }

  /// World makes it when an operator shuts the realm down, so that nothing is started again.
  std::filesystem::path shutdown_file() const { return path_ / "shutdown"; }

  Result<Address> login_address() const;
  Result<std::string> console_url() const;
  Result<int> pid(const std::string& process) const;

 private:
  Result<std::string> read_while_up(const std::filesystem::path& file) const;

  std::filesystem::path path_;
};

}  // namespace throng
