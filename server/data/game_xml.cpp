#include "throng/data/game_xml.hpp"

#include <set>

#include <tinyxml2.h>

#include "throng/core/text.hpp"
#include "throng/data/class_xml.hpp"

namespace throng {
namespace {

constexpr size_t deepest_include = 32;

/// A path as written in a file, made relative to the data folder.
std::string normalise(std::string path) {
  std::ranges::replace(path, '\\', '/');
  // NoahGameFrame names the data folder itself in each path.
  for (const std::string_view prefix : {"../NFDataCfg/", "NFDataCfg/"}) {
    if (path.starts_with(prefix)) path.erase(0, prefix.size());
  }
  return std::filesystem::path(path).lexically_normal().string();
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

class GameReader {
 public:
  GameReader(std::filesystem::path folder, Problems& problems)
      : folder_(std::move(folder)), problems_(problems) {}

  Declarations read(const std::string& index) && {
    auto root = XmlTag::load(folder_ / index, index, problems_);
    if (!root) return {};

    for (XmlTag& tag : root->children()) {
      if (tag.is("Game") && declarations_.game.place.empty()) {
        read_game(tag);
      } else {
        read_class(tag, {}, false);
      }
    }
    return std::move(declarations_);
  }

 private:
  std::optional<XmlTag> open(const FileMention& file) {
    const std::string path = normalise(file.path);
    std::error_code ignored;
    if (!std::filesystem::exists(folder_ / path, ignored)) {
      problems_.error(file.place, "there is no file {} in {}", path, folder_.string());
      return std::nullopt;
    }
    return XmlTag::load(folder_ / path, path, problems_);
  }

  void read_game(XmlTag& tag) {
    GameSpec& game = declarations_.game;
    game.place = tag.place();
    const std::string rules = tag.take_word("Rules");
    for (const std::string_view name : split(rules, ",; ")) {
      if (!name.empty()) game.rules.emplace_back(name);
    }
    if (auto name = tag.take_word("PlayerClass"); !name.empty()) game.player_class = name;
    game.start_scene = tag.take_word("StartScene");
    tag.refuse_other_attributes();
    tag.refuse_children();
  }

  void read_class(XmlTag& tag, const std::string& parent, bool is_scene) {
    if (!tag.is("Class")) return tag.refuse("<Class>, or one <Game> at the top");

    ClassSpec spec{.name = tag.take_required("Id"), .parent = parent, .place = tag.place()};
    is_scene = is_scene || spec.name == scene_class;
    if (const std::string path = tag.take_word("Path"); !path.empty()) {
      std::set<std::string> included;
      include(spec, {path, tag.place()}, {}, included);
    }
    if (const std::string path = tag.take_word("InstancePath"); !path.empty()) {
      read_elements(spec.name, {path, tag.place()}, is_scene);
    }
    tag.refuse_other_attributes();

    declarations_.classes.push_back(spec);
    for (XmlTag& child : tag.children()) read_class(child, spec.name, is_scene);
  }

  /// `chain` holds the files that led here, and `included` all that this class has read.
  void include(ClassSpec& spec, const FileMention& mention, std::vector<std::string> chain,
               std::set<std::string>& included) {
    const std::string path = normalise(mention.path);
    if (std::ranges::count(chain, path) > 0) {
      return problems_.error(mention.place, "{} ends up including itself", path);
    }
    if (chain.size() > deepest_include) {
      return problems_.error(mention.place, "includes nest at most {} deep", deepest_include);
    }
    if (!included.insert(path).second) return;
    auto root = open(mention);
    if (!root) return;

    const ClassFile file = read_class_file(*root, problems_);
    chain.push_back(path);
    for (const FileMention& fragment : file.includes) include(spec, fragment, chain, included);
    append(spec.properties, file.properties);
    append(spec.records, file.records);
    append(spec.components, file.components);
  }

  void read_elements(const std::string& class_name, const FileMention& file, bool are_scenes) {
    auto root = open(file);
    if (!root) return;

    for (XmlTag& tag : root->children()) {
      if (!tag.is("Object")) {
        tag.refuse("<Object>");
        continue;
      }
      ElementSpec element{tag.take_required("Id"), class_name, {}, tag.place()};
      for (auto& [name, text] : tag.take_rest()) {
        if (are_scenes && equal_ignoring_case(name, "FilePath") && !trim(text).empty()) {
          read_spawns(element.id, {std::string(trim(text)), tag.place()});
        }
        element.values.emplace_back(std::move(name), std::move(text));
      }
      tag.refuse_children();
      declarations_.elements.push_back(std::move(element));
    }
  }

  void read_spawns(const std::string& scene, const FileMention& file) {
    auto root = open(file);
    if (!root) return;

    for (XmlTag& tag : root->children()) {
      const auto coordinate = [&](const char* axis) {
        return static_cast<float>(tag.take_as<double>(axis).value_or(0));
      };
      declarations_.spawns[scene].push_back({tag.take_word("ID"),
                                             tag.take_required("ConfigID"),
                                             {coordinate("X"), coordinate("Y"), coordinate("Z")},
                                             tag.place()});
      tag.take("Weight");  // NoahGameFrame's files have it; every seed spawns regardless.
      tag.refuse_other_attributes();
      tag.refuse_children();
    }
  }

  std::filesystem::path folder_;
  Problems& problems_;
  Declarations declarations_;
};

}  // namespace

Declarations read_game_xml(const std::filesystem::path& folder, const std::string& index,
                           Problems& problems) {
  return GameReader(folder, problems).read(index);
}

std::string elements_to_xml(const Registry& registry, const Class& type) {
  tinyxml2::XMLPrinter printer;
  printer.OpenElement("XML");
  for (const Element* element : registry.elements()) {
    if (&element->type() != &type) continue;

    printer.OpenElement("Object");
    printer.PushAttribute("Id", element->id().c_str());
    for (const Field& field : type.properties().fields()) {
      const Value value = element->slots().value(field);
      if (value == type.properties().defaults().value(field)) continue;
      printer.PushAttribute(field.name.c_str(), to_string(value).c_str());
    }
    printer.CloseElement();
  }
  printer.CloseElement();
  return printer.CStr();
}

}  // namespace throng
