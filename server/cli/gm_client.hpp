#pragma once

#include <memory>

#include "throng/gm/command.hpp"

namespace throng::cli {

/// A blocking connection to the GM console's API.
class GmClient {
 public:
  struct Options {
    std::string url;
    std::string key;
    std::string authorities;  ///< A PEM file; empty for the system's.
    bool checks_certificate = true;
  };

  explicit GmClient(Options options);

  Result<gm::Json> run(const std::string& line) { return post("/api/command", line); }
  Result<gm::Json> complete(const std::string& line) { return post("/api/complete", line); }

 private:
  Result<gm::Json> post(const std::string& path, const std::string& line);

  Options options_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace throng::cli
