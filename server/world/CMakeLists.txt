throng_library(world
  account_commands.cpp gm_console.cpp gm_relay.cpp realm_commands.cpp reloads.cpp
  server_commands.cpp staff_commands.cpp world_service.cpp)
target_link_libraries(throng_world PUBLIC Throng::gm Throng::store)

throng_program(throng-world main.cpp)
target_link_libraries(throng-world PRIVATE Throng::world)
