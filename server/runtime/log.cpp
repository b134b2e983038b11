#include "throng/runtime/log.hpp"

#include <array>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"

namespace throng::log {
namespace {

using NamedLevel = std::pair<std::string_view, spdlog::level::level_enum>;

constexpr std::array<NamedLevel, 5> levels{{
    {"debug", spdlog::level::debug},
    {"info", spdlog::level::info},
    {"warning", spdlog::level::warn},
    {"error", spdlog::level::err},
    {"off", spdlog::level::off},
}};

bool writes_json = false;

spdlog::logger& logger() {
  static spdlog::logger instance("throng", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return instance;
}

std::function<void(Level, std::string_view)>& diversion() {
  static std::function<void(Level, std::string_view)> sink;
  return sink;
}

}  // namespace

void configure(const std::string& process, std::string_view level, std::string_view format) {
  writes_json = format == "json";
  const char* pattern = writes_json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                                    : "%Y-%m-%dT%H:%M:%S.%eZ %-8n %^%-7l%$ %v";
  logger() = spdlog::logger(process, logger().sinks().front());
  logger().set_pattern(pattern, spdlog::pattern_time_type::utc);
  logger().set_level(std::ranges::find(levels, level, &NamedLevel::first)->second);
}

void divert(std::function<void(Level, std::string_view)> sink) {
  diversion() = std::move(sink);
}

void write(Level level, std::string_view text) {
  if (diversion()) return diversion()(level, text);
  const auto severity = levels[static_cast<size_t>(level)].second;
  if (!logger().should_log(severity)) return;

  std::string line = printable(text);
  if (writes_json) {
    line = fmt::format(R"("process":{},"text":{})", Json(printable(logger().name())).dump(),
                       Json(line).dump());
  }
  logger().log(severity, spdlog::string_view_t(line));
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
