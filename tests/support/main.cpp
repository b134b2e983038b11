#define CATCH_CONFIG_RUNNER
#include <csignal>

#include "throng/net/event_loop.hpp"

#include "support/catch.hpp"

int main(int argc, char** argv) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  throng::allow_many_sockets();
  return Catch::Session().run(argc, argv);
}
