#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "throng/runtime/child_process.hpp"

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

  /// Replaces the first `before` in a file, which must have one.
  void edit(const std::string& name, std::string_view before, std::string_view after) const;

 private:
  std::filesystem::path path_;
};

std::filesystem::path source_folder();

/// The first of sixteen free loopback ports, which no other test process is given.
uint16_t free_ports();

/// Whether `condition` comes to hold.
bool eventually(const std::function<bool()>& condition);

struct Ran {
  int status;
  std::string output;  ///< Standard output and error together.
};

Ran run(const std::vector<std::string>& arguments, const Environment& environment = {});

/// The body of a GET from the metrics port of the process that wrote that ready file.
std::string fetch_from(const std::filesystem::path& ready_file, const std::string& path);

/// `series` is a name without "throng_", and any labels. Zero if there is none.
double read_metric(const std::filesystem::path& ready_file, const std::string& series);

/// Writes STEM.pem, self-signed for `names` such as "IP:127.0.0.1", and STEM.key.
void make_certificate(const std::filesystem::path& stem, const std::string& names);

/// Runs the `throng` command.
Ran run_throng(std::vector<std::string> arguments, const Environment& environment = {});

}  // namespace throng::test
