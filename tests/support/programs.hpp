#pragma once

#include "throng/runtime/child_process.hpp"

#include "support/scratch.hpp"

// Running other programs, and what is asked through them.
namespace throng::test {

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
