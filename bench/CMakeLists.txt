find_package(benchmark REQUIRED)

throng_program(throng-floor floor.cpp)
target_link_libraries(throng-floor PRIVATE Throng::net)

throng_program(throng-bench
  breadth/features.cpp breadth/trial.cpp
  audit.cpp core.cpp floor_clients.cpp login.cpp main.cpp meter.cpp peer.cpp play.cpp save.cpp
  script.cpp stage.cpp walking.cpp)
target_link_libraries(throng-bench
  PRIVATE Throng::bots Throng::data Throng::game scratch_servers benchmark::benchmark CLI11::CLI11)

add_custom_target(throng-benchmarks)
add_dependencies(throng-benchmarks throng-bench throng-floor)
