#include "throng/data/game_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "throng/core/registry.hpp"
#include "throng/core/text.hpp"

namespace throng {
namespace {

constexpr size_t deepest_include = 32;

/// Gathers one class's members from its file and from all that that includes.
struct Inclusion {
  void include(const FileMention& mention) {
    if (std::ranges::contains(chain, mention.path)) {
      return problems.error(mention.place, "{} ends up including itself", mention.path);
    }
    if (chain.size() > deepest_include) {
      return problems.error(mention.place, "includes nest at most {} deep", deepest_include);
    }
    const auto found = files.find(mention.path);
    if (found == files.end() || !included.insert(mention.path).second) return;

    const ClassFile& file = found->second;
    chain.push_back(mention.path);
    for (const FileMention& fragment : file.includes) include(fragment);
    chain.pop_back();
    spec.properties.append_range(file.properties);
    spec.records.append_range(file.records);
    spec.components.append_range(file.components);
  }

  ClassSpec& spec;
  const std::map<std::string, ClassFile>& files;
  Problems& problems;
  std::vector<std::string> chain;  ///< The files that led here.
  std::set<std::string> included;
};

}  // namespace

FileMention::FileMention(std::string written, std::string place) : place(std::move(place)) {
  std::ranges::replace(written, '\\', '/');
  // NoahGameFrame names the data folder itself in each path.
  for (const std::string_view prefix : {"../NFDataCfg/", "NFDataCfg/"}) {
    if (written.starts_with(prefix)) written.erase(0, prefix.size());
  }
  path = std::filesystem::path(written).lexically_normal().string();
}

std::vector<std::pair<std::string, FileMention>> GameFiles::spawn_mentions() const {
  std::set<std::string_view> scene_classes;
  for (const ClassEntry& entry : classes) {
    if (entry.name == scene_class || scene_classes.contains(entry.parent)) {
      scene_classes.insert(entry.name);
    }
  }

  std::vector<std::pair<std::string, FileMention>> mentions;
  for (const ElementSpec& element : elements) {
    if (!scene_classes.contains(element.class_name)) continue;
    for (const auto& [name, value] : element.values) {
      if (!equal_ignoring_case(name, "FilePath")) continue;
      const std::string path(trim(to_string(value)));
      if (path.empty()) continue;
      mentions.emplace_back(element.id, FileMention(path, element.place_of(name)));
    }
  }
  return mentions;
}

Declarations GameFiles::resolve(Problems& problems) {
  Declarations all{.game = game};
  for (const ClassEntry& entry : classes) {
    ClassSpec spec{.name = entry.name, .parent = entry.parent, .place = entry.place};
    Inclusion{spec, class_files, problems}.include({entry.path, entry.place});
    all.classes.push_back(std::move(spec));
  }
  for (const auto& [scene, file] : spawn_mentions()) all.spawns[scene] = spawn_files[file.path];
  all.elements = std::exchange(elements, {});
  return all;
}

}  // namespace throng
