#include "throng/data/files.hpp"
#include "throng/data/game_data.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/game_xml.hpp"
#include "throng/data/value_json.hpp"
#include "throng/excel/data_folder.hpp"
#include "throng/excel/import.hpp"
#include "throng/excel/starter_books.hpp"
#include "throng/gen/languages.hpp"
#include "throng/scene/playable.hpp"
#include "throng/script/scripts.hpp"

#include "commands.hpp"

namespace throng::cli {
namespace {

Json count_by_class(const Registry& registry) {
  std::vector<size_t> elements(registry.classes().size());
  for (const Element* element : registry.elements()) ++elements[element->type().index()];

  Json counts = Json::object();
  for (const auto& type : registry.classes()) {
    counts[type->name()] = {{"properties", type->properties().fields().size()},
                            {"records", type->records().size()},
                            {"elements", elements[type->index()]}};
  }
  return counts;
}

void check_playable(const Registry& registry, Problems& problems) {
  for (const std::string& why : why_unplayable(registry)) {
    // Data with no <Game> may be only a part of one.
    if (registry.game().place.empty()) {
      problems.warning({}, "{}; a game server would not start", why);
    } else {
      problems.error({}, "{}", why);
    }
  }
}

/// Returns the exit status.
int report(const Registry* registry, const Problems& problems, bool as_json) {
  const Json counts = registry ? count_by_class(*registry) : Json::object();
  const int status = problems.errors().empty() ? 0 : 1;
  if (as_json) {
    const Json all{
        {"classes", counts}, {"errors", problems.errors()}, {"warnings", problems.warnings()}};
    fmt::print("{}\n", all.dump(2, ' ', false, Json::error_handler_t::replace));
    return status;
  }

  if (!counts.empty()) fmt::print("{:<24} properties  records  elements\n", "class");
  for (const auto& [name, count] : counts.items()) {
    fmt::print("{:<24} {:>10} {:>8} {:>9}\n", name, count["properties"].get<size_t>(),
               count["records"].get<size_t>(), count["elements"].get<size_t>());
  }
  for (const std::string& line : problems.warnings()) fmt::print(stderr, "warning: {}\n", line);
  for (const std::string& line : problems.errors()) fmt::print(stderr, "{}\n", line);
  fmt::print("errors: {}, warnings: {}\n", problems.errors().size(), problems.warnings().size());
  return status;
}

}  // namespace

std::unique_ptr<const Registry> load_game_data(const std::filesystem::path& folder) {
  Problems problems;
  auto registry = Registry::build(read_game_data(folder, problems), problems);
  if (!registry) throw Error("{}", problems.as_failure().message);
  return registry;
}

int check(const DataOptions& options) {
  Problems problems;
  const auto registry = Registry::build(read_game_data(options.folder, problems), problems);
  if (registry) {
    check_playable(*registry, problems);
    script::check(*registry, problems);
  }
  return report(registry.get(), problems, options.json);
}

int export_data(const DataOptions& options) {
  fmt::print("{}\n", game_to_json(*load_game_data(options.folder)));
  return std::fflush(stdout) == 0 ? 0 : 1;
}

int generate(const DataOptions& options) {
  const gen::Language& language =
      *std::ranges::find(gen::languages, options.language, &gen::Language::name);
  gen::Audience audience = language.usual_audience;
  if (options.audience == "server") audience = gen::Audience::Server;
  if (options.audience == "client") audience = gen::Audience::Client;

  const std::string text = language.write(*load_game_data(options.folder), audience);
  const auto path = std::filesystem::path(options.out) / language.file;

  // A file that is the same keeps its date, so that what includes it is not compiled again.
  const auto old = read_text_file(path);
  if (!old || *old != text) write_text_file(path, text).or_throw();
  return 0;
}

int import_workbooks(const DataOptions& options) {
  Problems problems;
  excel::Import import = excel::read_workbooks(options.folder, options.out, problems);
  if (import.registry) check_playable(*import.registry, problems);

  Result<size_t> changed = 0;
  if (problems.errors().empty())
    changed = excel::write_import(options.out, std::move(import.texts));
  if (!changed) problems.error({}, "{}", changed.error());

  const int status = report(import.registry.get(), problems, options.json);
  if (!options.json) fmt::print("files changed in {}: {}\n", options.out, changed ? *changed : 0);
  return status;
}

int make_workbooks(const DataOptions& options) {
  const auto class_list = find_class_list(options.folder);
  if (!class_list) {
    throw Error("workbooks are made from XML, and {} has no LogicClass.xml", options.folder);
  }

  Problems problems;
  const GameFiles files = read_game_xml(options.folder, *class_list, problems);
  const auto registry = Registry::build(GameFiles(files).resolve(problems), problems);
  if (!registry) throw Error("{}", problems.as_failure().message);
  fmt::print("workbooks made in {}: {}\n", options.out,
             excel::write_starter_books(files, *registry, options.out));
  return 0;
}

}  // namespace throng::cli
