#include "throng/game/lua_tests.hpp"

// Tests in C++ go here too, on a throng::TestGame.
int main() {
  return throng::run_lua_tests("config", "tests") ? 0 : 1;
}
