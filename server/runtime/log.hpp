#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "throng/core/error.hpp"
#include "throng/core/time.hpp"

namespace throng::log {

enum class Level : uint8_t { Debug, Info, Warning, Error };

/// Names this process in each line. `level` and `format` are as the settings allow them.
void configure(const std::string& process, std::string_view level, std::string_view format);

/// Gives every line to `sink` instead, for a simulation that runs many services on one thread.
void divert(std::function<void(Level, std::string_view)> sink);

/// One line on standard error. Control characters are spelt out, so that no text from a player
/// can forge a line or drive a terminal.
void write(Level level, std::string_view text);

template <class... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Debug, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Info, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Warning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Error, fmt::format(format, std::forward<Args>(args)...));
}

/// Says what a process is waiting for: once the wait has lasted a second, then every ten, and
/// when it ends.
class Waiting {
 public:
  explicit Waiting(std::string what) : what_(std::move(what)) {}

  void still(std::string_view why, Time now);
  void over();

 private:
  std::string what_;
  std::optional<Time> next_report_;
  bool reported_ = false;
};

}  // namespace throng::log
