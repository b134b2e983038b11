#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/store/staff.hpp"
#include "throng/world/realm_commands.hpp"

namespace throng {
namespace {

GmOutcome list_operators(Sql& sql, const gm::Arguments& /*arguments*/, WallTime /*now*/) {
  gm::Json rows = gm::Json::array();
  rows.push_back({{"name", first_operator}, {"role", name_of(gm::Role::Admin)}});
  for (const auto& [name, role] : staff::list(sql))
    rows.push_back({{"name", name}, {"role", role}});
  return {rows};
}

GmOutcome add_operator(Sql& sql, const gm::Arguments& arguments, WallTime /*now*/) {
  const Name name = Name::parse(arguments.at("NAME")).or_throw();
  const std::string role(name_of(gm::parse_role(arguments.at("ROLE")).or_throw()));
  const std::string key = crypto::random_secret();
  if (name.key == first_operator || !staff::add(sql, name, role, key)) {
    throw Error("there is an operator called {} already", name.text);
  }
  return {{{"key", key}}, one_change(name.text, nullptr, role)};
}

GmOutcome remove_operator(Sql& sql, const gm::Arguments& arguments, WallTime /*now*/) {
  const Name name = Name::parse(arguments.at("NAME")).or_throw();
  if (name.key == first_operator)
    throw Error("{} cannot be removed; change Gm Key instead", name.text);
  if (!staff::remove(sql, name)) throw Error("there is no operator {}", name.text);
  return {};
}

GmOutcome list_deeds(Sql& sql, const gm::Arguments& arguments, WallTime /*now*/) {
  constexpr int64_t most_deeds = 1000;
  const auto given = arguments.find("COUNT");
  const auto count = parse_value(given == arguments.end() ? "20" : given->second, Type::Int);
  const int64_t most = count ? std::get<int64_t>(*count) : 0;
  if (most < 1 || most > most_deeds) throw Error("COUNT is from 1 to {}", most_deeds);

  gm::Json rows = gm::Json::array();
  for (const staff::Deed& deed : staff::latest(sql, most)) {
    rows.push_back(
        {{"time", calendar_text(deed.time)},
         {"operator", deed.operator_name},
         {"address", deed.address},
         {"line", deed.line},
         {"outcome", deed.outcome},
         {"changes", deed.changes.empty() ? gm::Json() : gm::Json::parse(deed.changes)}});
  }
  return {rows};
}

}  // namespace

void add_staff_commands(RealmCommands& commands) {
  using gm::Role;
  commands.add_query("operators", "List the operators", Role::Viewer, list_operators);
  commands.add_query("audit [COUNT]", "Show the latest actions, with old and new values",
                     Role::Viewer, list_deeds);
  commands.add_query("add-operator NAME ROLE", "Make an operator, and show its key once",
                     Role::Admin, add_operator);
  commands.add_query("remove-operator NAME", "End an operator's key", Role::Admin, remove_operator);
}

}  // namespace throng
