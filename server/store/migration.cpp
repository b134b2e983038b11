#include "throng/store/migration.hpp"

#include <ranges>

#include <fmt/format.h>

#include "throng/store/refit.hpp"

namespace throng {
namespace {

/// Of those that have been let in, how many games have another fingerprint.
size_t games_unlike(Sql& sql, const std::string& fingerprint) {
  return sql.run("SELECT id FROM games WHERE shape <> '' AND shape <> ?", {fingerprint})
      .rows.size();
}

/// A game would go on writing the old name, or what had just been discarded.
std::string games_in_the_way(Sql& sql, const MigrationPlan& plan, bool discards) {
  if (discards && games_unlike(sql, "") > 0) return "every game to stop, before discarding";
  if (plan.renames.empty() || games_unlike(sql, plan.fingerprint) == 0) return {};
  return fmt::format("the games with the old classes to stop, before renaming {}",
                     fmt::join(plan.renames, ", "));
}

std::vector<std::string> classes_in_use(Sql& sql, const std::vector<std::string>& names) {
  std::vector<std::string> refusals;
  for (const std::string& name : names) {
    const int64_t count =
        sql.run("SELECT COUNT(*) FROM objects WHERE class = ?", {name}).rows.at(0).number(0);
    if (count == 0) continue;
    refusals.push_back(
        fmt::format("{}: the class is gone, but {} stored {} of it; declare it again", name, count,
                    count == 1 ? "object is" : "objects are"));
  }
  return refusals;
}

}  // namespace

Migration Migration::run(Sql& sql, const Registry& registry, Mode mode, ownership::GameId game) {
  const Shape known = read_shape(sql);
  const MigrationPlan plan = MigrationPlan::between(known, registry);
  Migration migration{.effects = plan.effects, .refusals = plan.refusals};
  migration.waits_for = games_in_the_way(sql, plan, false);
  if (mode != Mode::DryRun && !migration.waits_for.empty()) return migration;

  // The long reading is outside the transaction, so that it holds up no game that is running.
  migration.refusals.append_range(classes_in_use(sql, plan.dropped_classes) |
                                  std::views::as_rvalue);
  const std::vector<std::string> misfits = refit_stored(sql, registry, plan, RefitMode::Look);

  // If another game migrated meanwhile, a value may have been read under both of its names.
  if (read_shape(sql) != known) return run(sql, registry, mode, game);

  migration.losses = misfits;
  migration.losses.append_range(plan.cache_losses);
  const bool discards = !migration.losses.empty();
  if (mode == Mode::DryRun || !migration.refusals.empty() || (discards && mode == Mode::Safe)) {
    return migration;
  }

  sql.transaction([&] {
    // Its lock lets one game at a time do this.
    sql.run("UPDATE meta SET value = value WHERE name = 'version'");
    migration.waits_for = read_shape(sql) == known ? games_in_the_way(sql, plan, discards)
                                                   : "another game to finish starting";
    if (!migration.waits_for.empty()) return;

    if (discards || !plan.renames.empty()) {
      // A game may have come and gone since the reading.
      if (refit_stored(sql, registry, plan, RefitMode::Rewrite) != misfits) {
        throw Error("the stored data changed while it was being checked");
      }
    }
    write_shape(sql, known,
                games_unlike(sql, plan.fingerprint) == 0 ? plan.if_alone : plan.if_shared);
    sql.run("UPDATE games SET shape = ? WHERE id = ?", {plan.fingerprint, game});
  });
  migration.done = migration.waits_for.empty();
  return migration;
}

}  // namespace throng
