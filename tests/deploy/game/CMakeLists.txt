# A studio's project: a game and a client, against an installed Throng or the git URL in THRONG_URL.
cmake_minimum_required(VERSION 4.4)
project(Lanterns CXX)

if(THRONG_URL)
  include(FetchContent)
  FetchContent_Declare(Throng GIT_REPOSITORY ${THRONG_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Throng)
else()
  find_package(Throng 0.1 REQUIRED)
endif()

throng_handles(handles ${PROJECT_SOURCE_DIR}/config)
throng_messages(messages ${PROJECT_SOURCE_DIR} lanterns.proto)

add_executable(lanterns-game rules.cpp)
target_link_libraries(lanterns-game PRIVATE Throng::game handles messages)

add_executable(lanterns-client client.cpp)
target_link_libraries(lanterns-client PRIVATE Throng::client handles messages)
