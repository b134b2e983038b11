#include "throng/login/login_service.hpp"
#include "throng/runtime/process.hpp"

int main(int argc, char** argv) {
  using namespace throng;
  return run_process("login", "Throng's login server: accounts, tokens and tickets.", argc, argv,
                     [](Host& host, const Settings& settings) {
                       return std::make_unique<LoginService>(host, settings,
                                                             Stores::from(settings).or_throw());
                     });
}
