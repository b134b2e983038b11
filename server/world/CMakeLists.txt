throng_library(world world_service.cpp)
target_link_libraries(throng_world PUBLIC Throng::runtime)

throng_program(throng-world main.cpp)
target_link_libraries(throng-world PRIVATE Throng::world)
