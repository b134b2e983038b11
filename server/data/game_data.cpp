#include "throng/data/game_data.hpp"

#include "throng/data/files.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/game_xml.hpp"

namespace throng {

namespace {

ScriptFiles read_scripts(const std::filesystem::path& folder, Problems& problems) {
  namespace fs = std::filesystem;
  ScriptFiles scripts;
  std::error_code status;
  for (fs::recursive_directory_iterator
           next(folder, fs::directory_options::follow_directory_symlink, status),
       end;
       next != end; next.increment(status)) {
    const fs::path name = next->path().lexically_relative(folder);
    const bool is_script = name.extension() == ".lua" || name.extension() == ".proto";
    if (!is_script || name.filename().string().starts_with('.')) continue;

    auto text = read_text_file(next->path());
    if (!text) problems.error({}, "scripts/{} {}", name.string(), text.error());
    if (text) scripts[name] = std::move(*text);
  }
  if (status && status != std::errc::no_such_file_or_directory &&
      status != std::errc::not_a_directory) {
    problems.error(folder.string(), "cannot be read: {}", status.message());
  }
  return scripts;
}

Declarations read_classes_and_elements(const std::filesystem::path& path, Problems& problems) {
  if (const auto class_list = find_class_list(path)) {
    return read_game_xml(path, *class_list, problems).resolve(problems);
  }

  const auto json_file = path.extension() == ".json" ? path : path / "game.json";
  if (!is_file(json_file)) {
    problems.error(path.string(), "is not a folder with LogicClass.xml, {}",
                   "Struct/LogicClass.xml or game.json in it");
    return {};
  }

  const auto text = read_text_file(json_file);
  if (text) return read_game_json(*text, json_file.filename().string(), problems);
  problems.error({}, "{} {}", json_file.string(), text.error());
  return {};
}

}  // namespace

Declarations read_game_data(const std::filesystem::path& path, Problems& problems) {
  Declarations all = read_classes_and_elements(path, problems);
  all.scripts = read_scripts(path / "scripts", problems);
  return all;
}

}  // namespace throng
