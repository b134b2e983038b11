throng_library(gm command.cpp line.cpp)
target_link_libraries(throng_gm PUBLIC Throng::data)
