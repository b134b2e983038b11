#include "throng/excel/import.hpp"

#include <future>
#include <ranges>
#include <set>

#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"
#include "throng/data/game_xml.hpp"
#include "throng/data/xml_writer.hpp"
#include "throng/excel/class_book.hpp"
#include "throng/excel/data_folder.hpp"
#include "throng/excel/xlsx_reader.hpp"

namespace throng::excel {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view root_class = "IObject";
constexpr size_t deepest_class = 64;

std::string class_path(const std::string& name) {
  return fmt::format("classes/{}.xml", name);
}

/// Sorted, and relative to the folder.
std::set<std::string> find_workbooks(const fs::path& folder, Problems& problems) {
  const auto all = files_under(folder);
  if (!all) {
    problems.error({}, "{}", all.error());
    return {};
  }

  std::set<std::string> files;
  for (const fs::path& path : *all) {
    const fs::path file = path.lexically_relative(folder);
    if (std::ranges::any_of(file, [](const fs::path& part) { return is_note(part.string()); }))
      continue;

    const auto is = [&](const char* ending) { return has_ending(file.native(), ending); };
    if (is(".xlsx") || is(".xlsm")) files.insert(file);
    if (is(".xls") || is(".xlsb") || is(".ods")) problems.error(file.string(), "save it as .xlsx");
  }
  if (files.empty()) problems.error(folder.string(), "there is no .xlsx file in it");
  return files;
}

/// Joins the workbooks up: parents, includes, copies and spawn files.
class Importer {
 public:
  Importer(fs::path folder, fs::path out, Problems& problems)
      : folder_(std::move(folder)), out_(std::move(out)), problems_(problems) {}

  Import run() {
    for (const std::string& file : find_workbooks(folder_, problems_)) read_book(file);
    for (auto& [name, book] : books_) add_class_file(book);
    add_classes();
    compare_with_old_list();
    find_spawn_files();

    Declarations declarations = files_.resolve(problems_);
    check_borrowed_columns(declarations);
    auto texts =
        std::async(std::launch::async, [&] { return game_to_xml(files_, declarations.elements); });
    Import import{Registry::build(declarations, problems_), texts.get()};

    for (auto& [path, text] : import.texts) {
      if (!new_spawn_files_.contains(path)) text.insert(0, banner);
    }
    for (const std::string& path : kept_spawn_files_) import.texts.erase(path);
    if (import.registry) back_up_hand_written(out_, import.texts, problems_);
    return import;
  }

 private:
  void read_book(const std::string& file) {
    auto sheets = read_xlsx(folder_ / file, file);
    if (!sheets) problems_.error(file, "{}", sheets.error());
    ClassBook book = sheets ? read_class_book(file, std::move(*sheets), problems_)
                            : ClassBook{fs::path(file).stem(), file, true};

    if (book.game && !files_.game.place.empty()) {
      problems_.error(book.game->place, "there is already a Game sheet, {}", files_.game.place);
    }
    if (book.game) files_.game = *book.game;
    for (auto& [path, spawns] : book.spawn_files) {
      files_.spawn_files[path].append_range(spawns | std::views::as_rvalue);
    }
    if (!book.declares_members) return;

    const auto [entry, is_new] = books_.try_emplace(book.name, std::move(book));
    if (!is_new) problems_.error(file, "{} has the same name", entry->second.file);
  }

  ClassBook* find_book(const Mention& mention) {
    if (books_.contains(mention.name)) return &books_.at(mention.name);
    for (auto& [name, book] : books_) {
      if (equal_ignoring_case(name, mention.name)) return &book;
    }
    if (mention.may_be_title) {
      problems_.warning(mention.place, "there is no workbook {}, so it is taken for a title",
                        in_quotes(mention.name));
      return nullptr;
    }
    problems_.error(
        mention.place, "there is no workbook {}{}", in_quotes(mention.name),
        did_you_mean(mention.name, books_, [](const auto& each) { return each.first; }));
    return nullptr;
  }

  void add_class_file(const ClassBook& book) {
    ClassFile& file = files_.class_files[class_path(book.name)] = book.members;
    for (const Mention& mention : book.includes) {
      if (const ClassBook* fragment = find_book(mention)) {
        fragments_.insert(fragment->name);
        file.includes.emplace_back(class_path(fragment->name), mention.place);
      }
    }

    // Nearer definitions win. The list grows, because a Ref's own Refs are followed too.
    std::vector<const ClassBook*> sources{&book};
    for (size_t next = 0; next < sources.size(); ++next) {
      for (const Mention& mention : sources[next]->copies) {
        const ClassBook* source = find_book(mention);
        if (source == &book) problems_.error(mention.place, "{} ends up copying itself", book.name);
        if (!source || std::ranges::contains(sources, source)) continue;
        sources.push_back(source);
        add_missing(file.properties, source->members.properties);
        add_missing(file.records, source->members.records);
      }
    }
  }

  template <class Spec>
  static void add_missing(std::vector<Spec>& own, const std::vector<Spec>& others) {
    for (const Spec& spec : others) {
      if (!std::ranges::contains(own, spec.name, &Spec::name)) own.push_back(spec);
    }
  }

  std::string parent_of(const ClassBook& book) {
    const auto is_class = [&](const std::string& name) {
      return books_.contains(name) && !fragments_.contains(name);
    };
    if (!book.parent) {
      const std::string root(root_class);
      return book.name != root && is_class(root) ? root : "";
    }

    const ClassBook* parent = book.parent->name.empty() ? nullptr : find_book(*book.parent);
    if (parent && !is_class(parent->name)) {
      problems_.error(book.parent->place, "{} is included, so it is not a class", parent->name);
      return {};
    }
    return parent ? parent->name : "";
  }

  void add_classes() {
    std::multimap<std::string, ClassBook*> by_parent;
    for (auto& [name, book] : books_) {
      if (!fragments_.contains(name)) {
        by_parent.emplace(parent_of(book), &book);
      } else if (!book.elements.empty()) {
        problems_.error(book.elements.front().place,
                        "{} is included, so it is not a class and can have no elements", name);
      }
    }

    add_children(by_parent, "", 1);
    for (const auto& [parent, book] : by_parent) {
      problems_.error(book->parent ? book->parent->place : book->file,
                      "the parents of {} go round in a circle, or are more than {}", book->name,
                      deepest_class);
    }
  }

  void add_children(std::multimap<std::string, ClassBook*>& by_parent, const std::string& parent,
                    size_t depth) {
    while (depth <= deepest_class && by_parent.contains(parent)) {
      ClassBook& book = *by_parent.extract(by_parent.lower_bound(parent)).mapped();
      files_.classes.push_back({book.name, parent, class_path(book.name), book.file});
      files_.elements.append_range(book.elements | std::views::as_rvalue);
      add_children(by_parent, book.name, depth + 1);
    }
  }

  void compare_with_old_list() {
    const auto class_list = find_class_list(out_);
    if (!class_list) return;

    const GameFiles old = read_class_list(out_, *class_list, problems_);
    if (files_.game.place.empty()) files_.game = old.game;
    for (const ClassEntry& entry : old.classes) {
      if (books_.contains(entry.name)) continue;
      problems_.warning((out_ / entry.place).string(), "class {} has no workbook, so it is dropped",
                        entry.name);
    }
  }

  void find_spawn_files() {
    std::set<std::string> named;
    for (const auto& [scene, file] : files_.spawn_mentions()) {
      const std::string& path = file.path;
      named.insert(path);
      if (path.starts_with('/') || path.starts_with("..") || !path.ends_with(".xml") ||
          path.starts_with("classes/") || path.starts_with("elements/") ||
          path == "LogicClass.xml") {
        problems_.error(file.place, "{} cannot be a spawn file; use a path such as scenes/{}.xml",
                        in_quotes(path), scene);
      } else if (!files_.spawn_files.contains(path)) {
        files_.spawn_files[path] = find_spawn_file(file);
      }
    }

    for (const auto& [path, spawns] : files_.spawn_files) {
      if (named.contains(path)) continue;
      problems_.error(spawns.empty() ? "a Spawn sheet" : spawns.front().place,
                      "no scene has the FilePath {}{}", in_quotes(path), did_you_mean(path, named));
    }
  }

  /// NoahGameFrame keeps them beside its folder of workbooks.
  std::vector<SpawnSpec> find_spawn_file(const FileMention& file) {
    for (const fs::path& home : {out_, folder_, folder_ / ".."}) {
      if (!is_file(home / file.path) || is_imported(home / file.path)) continue;
      if (home == out_) kept_spawn_files_.insert(file.path);
      return read_spawn_file(home, file, problems_);
    }
    if (is_imported(out_ / file.path) && !read_spawn_file(out_, file, problems_).empty()) {
      problems_.error(file.place, "no Spawn sheet fills {} any more; to empty it, {}", file.path,
                      "give it a row with only its FilePath");
      return {};
    }
    problems_.warning(file.place, "there is no spawn file {}, so an empty one is made", file.path);
    new_spawn_files_.insert(file.path);
    return {};
  }

  /// Reports a misspelt column once, rather than for each element.
  void check_borrowed_columns(Declarations& declarations) {
    std::map<std::string, std::vector<std::string>> properties;
    std::set<std::pair<std::string, std::string>> unknown;
    for (const ClassSpec& spec : declarations.classes) {
      auto& names = properties[spec.name] = properties[spec.parent];
      for (const FieldSpec& property : spec.properties) names.push_back(property.name);

      for (const Mention& column : books_.at(spec.name).borrowed) {
        const auto is_meant = [&](const auto& name) {
          return equal_ignoring_case(name, column.name);
        };
        if (std::ranges::any_of(names, is_meant)) continue;
        unknown.emplace(spec.name, column.name);
        problems_.error(column.place, "{} has no Type, and {} inherits no such property{}",
                        column.name, spec.name, did_you_mean(column.name, names));
      }
    }

    if (unknown.empty()) return;
    for (ElementSpec& element : declarations.elements) {
      std::erase_if(element.values, [&](const auto& value) {
        return unknown.contains({element.class_name, value.first});
      });
    }
  }

  fs::path folder_;
  fs::path out_;
  Problems& problems_;
  std::map<std::string, ClassBook> books_;
  std::set<std::string> fragments_;
  std::set<std::string> kept_spawn_files_;  ///< Written by hand, in the data folder.
  std::set<std::string> new_spawn_files_;   ///< To be filled in by hand.
  GameFiles files_;
};

}  // namespace

Import read_workbooks(const fs::path& folder, const fs::path& out, Problems& problems) {
  return Importer(folder, out, problems).run();
}

}  // namespace throng::excel
