throng_library(net
  address.cpp event_loop.cpp link_table.cpp messages.cpp socket_calls.cpp tcp_network.cpp)
target_include_directories(throng_net SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(throng_net
  PUBLIC Throng::core Throng::proto Threads::Threads
  PRIVATE absl::inlined_vector PkgConfig::uring)
