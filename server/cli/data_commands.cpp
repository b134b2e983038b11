#include "throng/data/cpp_handles.hpp"
#include "throng/data/files.hpp"
#include "throng/data/game_data.hpp"
#include "throng/data/game_json.hpp"
#include "throng/data/value_json.hpp"
#include "throng/scene/playable.hpp"

#include "commands.hpp"

namespace throng::cli {
namespace {

std::unique_ptr<const Registry> load(const std::string& folder) {
  Problems problems;
  auto registry = Registry::build(read_game_data(folder, problems), problems);
  if (!registry) throw Error("{}", problems.as_failure().message);
  return registry;
}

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

void print_report(const Json& counts, const Problems& problems) {
  if (!counts.empty()) fmt::print("{:<24} properties  records  elements\n", "class");
  for (const auto& [name, count] : counts.items()) {
    fmt::print("{:<24} {:>10} {:>8} {:>9}\n", name, count["properties"].get<size_t>(),
               count["records"].get<size_t>(), count["elements"].get<size_t>());
  }
  for (const std::string& line : problems.warnings()) fmt::print(stderr, "warning: {}\n", line);
  for (const std::string& line : problems.errors()) fmt::print(stderr, "{}\n", line);
  fmt::print("errors: {}, warnings: {}\n", problems.errors().size(), problems.warnings().size());
}

}  // namespace

int check(const std::string& folder, bool json) {
  Problems problems;
  const auto registry = Registry::build(read_game_data(folder, problems), problems);
  if (registry) {
    for (const std::string& why : why_unplayable(*registry)) {
      // Data with no <Game> may be only a part of one.
      if (registry->game().place.empty()) {
        problems.warning({}, "{}; a game server would not start", why);
      } else {
        problems.error({}, "{}", why);
      }
    }
  }

  const Json counts = registry ? count_by_class(*registry) : Json::object();
  if (json) {
    const Json report{
        {"classes", counts}, {"errors", problems.errors()}, {"warnings", problems.warnings()}};
    fmt::print("{}\n", report.dump(2));
  } else {
    print_report(counts, problems);
  }
  return problems.errors().empty() ? 0 : 1;
}

int export_data(const std::string& folder) {
  fmt::print("{}\n", game_to_json(*load(folder)));
  return std::fflush(stdout) == 0 ? 0 : 1;
}

int generate(const std::string& folder, const std::string& out) {
  write_text_file(std::filesystem::path(out) / "classes.hpp", generate_cpp_handles(*load(folder)))
      .or_throw();
  return 0;
}

}  // namespace throng::cli
