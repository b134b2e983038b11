throng_library(bots swarm.cpp traders.cpp)
target_link_libraries(throng_bots PUBLIC Throng::client Throng::runtime PRIVATE demo_messages)
