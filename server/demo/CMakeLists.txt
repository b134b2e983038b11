throng_handles(demo_handles ${PROJECT_SOURCE_DIR}/config)
throng_messages(demo_messages ${PROJECT_SOURCE_DIR}/config/scripts demo.proto)

add_library(demo_rules OBJECT bag.cpp combat.cpp hunt.cpp rules.cpp trade.cpp wander.cpp)
target_compile_options(demo_rules PRIVATE ${THRONG_WARNINGS})
target_link_libraries(demo_rules PUBLIC Throng::game PRIVATE demo_handles demo_messages)

throng_program(throng-game)
target_link_libraries(throng-game PRIVATE demo_rules)
