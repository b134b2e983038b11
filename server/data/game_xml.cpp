#include "throng/data/game_xml.hpp"

#include <algorithm>

#include "throng/core/spelling.hpp"
#include "throng/data/files.hpp"
#include "throng/data/tag_forms.hpp"
#include "throng/data/xml.hpp"

namespace throng {
namespace {

/// The tags in a file, or none after an error.
Tag open_mentioned(const std::filesystem::path& folder, const FileMention& file,
                   Problems& problems) {
  const auto path = folder / file.path;
  std::optional<Tag> root;
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) {
    root = read_xml(path, file.path, problems);
  } else {
    std::vector<std::string> neighbours;
    for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), ignored)) {
      neighbours.push_back(entry.path().filename());
    }
    std::ranges::sort(neighbours);
    problems.error(file.place, "there is no file {} in {}{}", file.path, folder.string(),
                   did_you_mean(path.filename().string(), neighbours));
  }
  return root ? std::move(*root) : Tag("XML", file.place, {}, problems);
}

class GameReader {
 public:
  GameReader(std::filesystem::path folder, Problems& problems)
      : folder_(std::move(folder)), problems_(problems) {}

  void read_list(const std::string& class_list) {
    Tag root = open_mentioned(folder_, {class_list, {}}, problems_);
    for (Tag& tag : root.children()) {
      if (tag.is("Game") && files.game.place.empty()) {
        files.game = read_game(tag);
      } else {
        read_class(tag, {});
      }
    }
  }

  void follow_mentions() {
    // It grows as includes are found.
    for (size_t next = 0; next < class_mentions_.size(); ++next) {
      const FileMention mention = class_mentions_[next];
      if (files.class_files.contains(mention.path)) continue;

      Tag root = open_mentioned(folder_, mention, problems_);
      const ClassFile& file = files.class_files[mention.path] = read_class_file(root, problems_);
      class_mentions_.append_range(file.includes);
    }
    for (const auto& [class_name, file] : element_mentions_) read_elements(class_name, file);
    for (const auto& [scene, file] : files.spawn_mentions()) {
      if (files.spawn_files.contains(file.path)) continue;
      files.spawn_files[file.path] = read_spawn_file(folder_, file, problems_);
    }
  }

  GameFiles files;

 private:
  void read_class(Tag& tag, const std::string& parent) {
    if (!tag.is("Class")) return tag.refuse("<Class>, or one <Game> at the top");

    ClassEntry entry{.name = tag.take_required("Id"), .parent = parent, .place = tag.place()};
    if (const std::string path = tag.take_word("Path"); !path.empty()) {
      entry.path = class_mentions_.emplace_back(path, tag.place()).path;
    }
    if (const std::string path = tag.take_word("InstancePath"); !path.empty()) {
      element_mentions_.emplace_back(entry.name, FileMention(path, tag.place()));
    }
    tag.refuse_other_attributes();

    files.classes.push_back(entry);
    for (Tag& child : tag.children()) read_class(child, entry.name);
  }

  void read_elements(const std::string& class_name, const FileMention& file) {
    Tag root = open_mentioned(folder_, file, problems_);
    for (Tag& tag : root.children()) {
      if (!tag.is("Object")) {
        tag.refuse("<Object>");
        continue;
      }
      ElementSpec element{tag.take_required("Id"), class_name, {}, tag.place()};
      auto attributes = tag.take_rest();
      element.values.reserve(attributes.size());
      for (Attribute& given : attributes) {
        element.values.emplace_back(std::move(given.name), std::move(given.text));
      }
      tag.refuse_children();
      files.elements.push_back(std::move(element));
    }
  }

  std::filesystem::path folder_;
  Problems& problems_;
  std::vector<FileMention> class_mentions_;
  std::vector<std::pair<std::string, FileMention>> element_mentions_;
};

}  // namespace

std::optional<std::string> find_class_list(const std::filesystem::path& folder) {
  for (const char* name : {"LogicClass.xml", "Struct/LogicClass.xml"}) {
    if (is_file(folder / name)) return name;
  }
  return std::nullopt;
}

GameFiles read_class_list(const std::filesystem::path& folder, const std::string& class_list,
                          Problems& problems) {
  GameReader reader(folder, problems);
  reader.read_list(class_list);
  return std::move(reader.files);
}

GameFiles read_game_xml(const std::filesystem::path& folder, const std::string& class_list,
                        Problems& problems) {
  GameReader reader(folder, problems);
  reader.read_list(class_list);
  reader.follow_mentions();
  return std::move(reader.files);
}

std::vector<SpawnSpec> read_spawn_file(const std::filesystem::path& folder, const FileMention& file,
                                       Problems& problems) {
  Tag root = open_mentioned(folder, file, problems);
  std::vector<SpawnSpec> spawns;
  for (Tag& tag : root.children()) spawns.push_back(read_spawn(tag));
  return spawns;
}

}  // namespace throng
