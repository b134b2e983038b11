#include "throng/game/rules.hpp"

#include <ranges>

#include <fmt/format.h>

#include "throng/data/game_data.hpp"
#include "throng/runtime/log.hpp"
#include "throng/scene/playable.hpp"
#include "throng/script/scripts.hpp"

namespace throng {
namespace {

std::map<std::string, const RuleSet*>& known_rule_sets() {
  static std::map<std::string, const RuleSet*> sets;
  return sets;
}

std::string known_names() {
  if (known_rule_sets().empty()) return "none";
  return fmt::format("{}", fmt::join(std::views::keys(known_rule_sets()), ", "));
}

}  // namespace

RuleSet::RuleSet(std::string name, std::function<void(Game&)> install,
                 std::function<void(Declarations&)> declare)
    : install_(std::move(install)), declare_(std::move(declare)) {
  ensure(known_rule_sets().emplace(std::move(name), this).second, "rule sets have distinct names");
}

Result<std::unique_ptr<Registry>> RuleSet::load_registry(const std::filesystem::path& data,
                                                         const ScriptFiles& more_scripts) {
  Problems problems;
  Declarations declarations = read_game_data(data, problems);
  declarations.scripts.insert(more_scripts.begin(), more_scripts.end());
  for (const std::string& name : std::vector(declarations.game.rules)) {
    const auto found = known_rule_sets().find(name);
    if (found == known_rule_sets().end()) {
      problems.error(declarations.game.place, "this program has no rules called {}; it has: {}",
                     name, known_names());
    } else if (found->second->declare_ && problems.errors().empty()) {
      found->second->declare_(declarations);
    }
  }

  auto registry = Registry::build(declarations, problems);
  if (registry) {
    for (const std::string& why : why_unplayable(*registry)) problems.error({}, "{}", why);
  }
  for (const std::string& warning : problems.warnings()) log::warning("{}", warning);
  if (!problems.errors().empty()) return problems.as_failure();
  return registry;
}

void RuleSet::install_all(Game& game) {
  for (const std::string& name : game.registry().game().rules) {
    known_rule_sets().at(name)->install_(game);
  }
  script::install(game);

  Problems problems;
  game.scenes().check_definitions(game.registry(), problems);
  if (!problems.errors().empty()) throw Error("{}", problems.as_failure().message);
}

}  // namespace throng
