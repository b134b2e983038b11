#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "throng/core/time.hpp"
#include "throng/runtime/settings.hpp"

namespace throng {

/// A program that this one started. It gets SIGTERM if this one dies, and no signal from the
/// terminal. Destroying a ChildProcess kills and reaps whatever still runs.
class ChildProcess {
 public:
  struct Launch {
    std::vector<std::string> arguments;  ///< The first is looked up on PATH, unless it is a path.
    Environment environment;             ///< On top of this process's own. Secrets go here.
    std::filesystem::path output;        ///< Standard output and error; empty to share them.
  };

  /// Throws an Error if the program cannot be started.
  explicit ChildProcess(const Launch& launch);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t pid() const { return pid_; }
  void signal(int number);

  /// Nothing while it runs. Death by a signal is 128 plus its number.
  std::optional<int> exit_status();
  std::optional<int> wait(Duration timeout);

 private:
  pid_t pid_;
  std::optional<int> exit_status_;
};

}  // namespace throng
