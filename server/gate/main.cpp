#include "throng/gate/gate_service.hpp"
#include "throng/runtime/process.hpp"

int main(int argc, char** argv) {
  using namespace throng;
  return run_process("gate", "Throng's gate server: clients' connections.", argc, argv,
                     [](Host& host, const Settings& settings) {
                       return std::make_unique<GateService>(host, settings);
                     });
}
