#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "throng/core/time.hpp"

namespace throng::test {

/// Generous, because sanitizers and busy machines are slow. No test waits this long to pass.
inline constexpr Duration patience = 60s;

/// A temporary folder.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;

  /// Copies a folder of the source tree to `name`.
  void copy(const std::string& source_folder, const std::string& name) const;

  void edit(const std::string& name, std::string_view before, std::string_view after) const;

 private:
  std::filesystem::path path_;
};

/// Replaces the first `before` in a file, which must have one.
void edit_file(const std::filesystem::path& path, std::string_view before, std::string_view after);

std::filesystem::path source_folder();

/// The first of sixteen free loopback ports, which no other test process is given.
uint16_t free_ports();

/// Whether `condition` comes to hold.
bool eventually(const std::function<bool()>& condition);

}  // namespace throng::test
