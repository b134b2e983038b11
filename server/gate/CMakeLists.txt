throng_library(gate gate_service.cpp pace.cpp route.cpp router.cpp)
target_link_libraries(throng_gate PUBLIC Throng::replication Throng::runtime)

throng_program(throng-gate main.cpp)
target_link_libraries(throng-gate PRIVATE Throng::gate)
