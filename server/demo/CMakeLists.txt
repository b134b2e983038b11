throng_handles(demo_handles ${PROJECT_SOURCE_DIR}/config)
throng_messages(demo_messages ${CMAKE_CURRENT_SOURCE_DIR} demo.proto)

throng_program(throng-game bag.cpp rules.cpp trade.cpp wander.cpp)
target_link_libraries(throng-game PRIVATE Throng::game demo_handles demo_messages)
