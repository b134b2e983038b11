#include "throng/data/game_data.hpp"

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/game_xml.hpp"

namespace throng {

namespace {

ScriptFiles read_scripts(const std::filesystem::path& folder, Problems& problems) {
  const auto files = files_under(folder);
  if (!files) {
    problems.error({}, "{}", files.error());
    return {};
  }

  ScriptFiles scripts;
  for (const std::filesystem::path& path : *files) {
    if (!has_ending(path.native(), ".lua") && !has_ending(path.native(), ".proto")) continue;

    const std::string name = path.lexically_relative(folder);
    auto text = read_text_file(path);
    if (!text) problems.error({}, "scripts/{} {}", name, text.error());
    if (text) scripts[name] = std::move(*text);
  }
  return scripts;
}

Declarations read_classes_and_elements(const std::filesystem::path& path, Problems& problems) {
  if (const auto class_list = find_class_list(path)) {
    return read_game_xml(path, *class_list, problems).resolve(problems);
  }

  const auto json_file = has_ending(path.native(), ".json") ? path : path / "game.json";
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
