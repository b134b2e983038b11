cmake_minimum_required(VERSION 4.4)
project(Mine CXX)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
find_package(Throng 0.1 REQUIRED)

throng_handles(my_handles ${PROJECT_SOURCE_DIR}/config)                      # "classes.hpp"
throng_messages(my_messages ${PROJECT_SOURCE_DIR}/config/scripts mine.proto) # "mine.pb.h"

add_library(my_rules OBJECT rules/rules.cpp)
target_link_libraries(my_rules PUBLIC Throng::game my_handles my_messages)

add_executable(my-game)
add_executable(my-tests rules/tests.cpp)
target_link_libraries(my-game PRIVATE my_rules)
target_link_libraries(my-tests PRIVATE my_rules)
