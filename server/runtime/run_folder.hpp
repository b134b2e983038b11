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

  /// It exists only while the cluster is up.
  std::filesystem::path login_file() const { return path_ / "login-address"; }

  Result<Address> login_address() const;
  Result<int> pid(const std::string& process) const;

 private:
  std::filesystem::path path_;
};

}  // namespace throng
