throng_library(runtime
  child_process.cpp crypto.cpp doorway.cpp metrics.cpp log.cpp names.cpp peers.cpp process.cpp run_folder.cpp
  secrets.cpp settings.cpp system_host.cpp tickets.cpp tokens.cpp)
target_link_libraries(throng_runtime
  PUBLIC Throng::net
  PRIVATE prometheus-cpp::core Throng::data absl::strings CLI11::CLI11 spdlog::spdlog PkgConfig::sodium
          PkgConfig::utf8proc)
