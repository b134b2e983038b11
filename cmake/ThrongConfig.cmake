# find_package(Throng) gives Throng::game, Throng::client, throng_handles and throng_messages.

include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Generators.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ThrongTargets.cmake)
