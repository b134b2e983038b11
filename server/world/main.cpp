#include "throng/data/files.hpp"
#include "throng/runtime/process.hpp"
#include "throng/runtime/run_folder.hpp"
#include "throng/world/world_service.hpp"

int main(int argc, char** argv) {
  using namespace throng;
  return run_process("world",
                     "Throng's world server: the directory and the GM console of one realm.", argc,
                     argv, [](Host& host, const Settings& settings) {
                       const auto tell_supervisor = [run = RunFolder(settings.data_folder)] {
                         if (exists(run.login_file()))
                           std::ignore = write_text_file(run.shutdown_file(), "");
                       };
                       return std::make_unique<WorldService>(
                           host, settings, Stores::from(settings).or_throw(), tell_supervisor);
                     });
}
