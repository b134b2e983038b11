find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(RESTINIO_INCLUDE_DIR restinio/all.hpp REQUIRED)
find_library(HTTP_PARSER http_parser REQUIRED)
find_library(WSLAY wslay REQUIRED)

throng_library(net
  address.cpp batch_sender.cpp browser.cpp event_loop.cpp http.cpp link_table.cpp messages.cpp
  pages.cpp proxy_header.cpp tcp_network.cpp tls.cpp web_request.cpp websocket.cpp)
target_include_directories(throng_net SYSTEM PRIVATE ${ASIO_INCLUDE_DIR} ${RESTINIO_INCLUDE_DIR})

# RESTinio would choose std::expected, and then call make_unexpected, which that does not have.
target_compile_definitions(throng_net PRIVATE nsel_CONFIG_SELECT_EXPECTED=nsel_EXPECTED_NONSTD)
target_link_libraries(throng_net
  PUBLIC Throng::core Throng::proto Threads::Threads
  PRIVATE Throng::data absl::inlined_vector absl::strings OpenSSL::SSL PkgConfig::uring
          ${HTTP_PARSER} ${WSLAY})
