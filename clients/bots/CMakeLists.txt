throng_library(bots adventurer.cpp adventurers.cpp steering.cpp swarm.cpp traders.cpp)
target_link_libraries(throng_bots PUBLIC Throng::client Throng::runtime PRIVATE demo_messages)
