throng_library(bots swarm.cpp)
target_link_libraries(throng_bots PUBLIC Throng::client Throng::runtime)
