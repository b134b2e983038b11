#include <regex>

#include "throng/data/files.hpp"
#include "throng/runtime/folders.hpp"

#include "commands.hpp"

namespace throng::cli {

int new_game(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  if (exists(folder) && !(is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} exists already; give a new or empty folder", folder.string());
  }

  const fs::path shared = shared_folder();
  const auto deep = fs::copy_options::recursive;
  create_directories(folder / "deploy");
  fs::copy(shared / "starter", folder, deep);
  for (const char* part : {"deploy/compose", "deploy/monitoring"}) {
    fs::copy(shared / part, folder / part, deep);
  }

  // Throng's own file, without the step that builds the image from Throng's source.
  std::string compose = read_text_file(shared / "docker-compose.yml").or_throw();
  compose = std::regex_replace(compose, std::regex("    build:\n(      .*\n)+|name: throng\n"), "");
  write_text_file(folder / "docker-compose.yml", compose).or_throw();

  fmt::print("Made a game in {}. In that folder, try:\n  throng test\n  throng up --watch\n",
             folder.string());
  return 0;
}

}  // namespace throng::cli
