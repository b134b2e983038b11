#include "throng/runtime/log.hpp"

#include <array>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "throng/core/text.hpp"

namespace throng::log {
namespace {

constexpr std::array<std::pair<std::string_view, spdlog::level::level_enum>, 5> levels{{
    {"debug", spdlog::level::debug},
    {"info", spdlog::level::info},
    {"warning", spdlog::level::warn},
    {"error", spdlog::level::err},
    {"off", spdlog::level::off},
}};

spdlog::logger& logger() {
  static spdlog::logger instance("throng", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return instance;
}

std::function<void(Level, std::string_view)>& diversion() {
  static std::function<void(Level, std::string_view)> sink;
  return sink;
}

}  // namespace

Result<Level> parse_level(std::string_view name) {
  for (size_t i = 0; i < levels.size(); ++i) {
    if (equal_ignoring_case(name, levels[i].first)) return static_cast<Level>(i);
  }
  return failure("{} is not debug, info, warning, error or off", in_quotes(name));
}

void configure(const std::string& process, Level lowest) {
  logger() = spdlog::logger(process, logger().sinks().front());
  logger().set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %-8n %^%-7l%$ %v", spdlog::pattern_time_type::utc);
  logger().set_level(levels[static_cast<size_t>(lowest)].second);
}

void divert(std::function<void(Level, std::string_view)> sink) {
  diversion() = std::move(sink);
}

void write(Level level, std::string_view text) {
  if (diversion()) return diversion()(level, text);
  const auto severity = levels[static_cast<size_t>(level)].second;
  if (logger().should_log(severity)) logger().log(severity, spdlog::string_view_t(printable(text)));
}

void Waiting::still(std::string_view why, Time now) {
  if (!next_report_) next_report_ = now + 1s;
  if (now < *next_report_) return;

  warning("waiting for {}: {}", what_, why);
  next_report_ = now + 10s;
  reported_ = true;
}

void Waiting::over() {
  if (std::exchange(reported_, false)) info("no longer waiting for {}", what_);
  next_report_.reset();
}

}  // namespace throng::log
