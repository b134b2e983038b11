#include "throng/runtime/process.hpp"
#include "throng/world/world_service.hpp"

int main(int argc, char** argv) {
  using namespace throng;
  return run_process("world", "Throng's world server: the directory of one realm.", argc, argv,
                     [](Host& host, const Settings& settings) {
                       return std::make_unique<WorldService>(host, settings);
                     });
}
