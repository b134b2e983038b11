#include <thread>

#include "throng/data/value_json.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/store/lease.hpp"
#include "throng/store/migration.hpp"
#include "throng/store/stores.hpp"
#include "throng/store/tables.hpp"

#include "commands.hpp"
#include "realm.hpp"

namespace throng::cli {
namespace {

/// A game that was killed stays listed until something sees that it is silent.
void revoke_dead_games(Sql& sql) {
  const uint64_t connection = sql.connections();
  const auto before = ownership::beat(sql, 0);
  std::this_thread::sleep_for(Lease::longest_silence + 1s);
  for (const auto& [game, beats] : ownership::beat(sql, 0)) {
    const bool is_silent = before.contains(game) && before.at(game) == beats;
    if (is_silent && sql.connections() == connection) ownership::revoke(sql, game);
  }
}

Migration run_migration(const Settings& settings, Migration::Mode mode) {
  const auto registry = load_game_data(settings.config_folder);
  const auto sql = connect_to_realm(settings);
  if (mode == Migration::Mode::DryRun && !has_tables(*sql)) {
    return {.effects = {"The database is empty; its tables would be made."}};
  }
  prepare_tables(*sql, fmt::format("{:x}", crypto::random_number()));

  Migration migration = Migration::run(*sql, *registry, mode);
  if (mode == Migration::Mode::DryRun || migration.waits_for.empty()) return migration;
  revoke_dead_games(*sql);
  return Migration::run(*sql, *registry, mode);
}

std::string verdict_on(const Migration& migration, bool is_safe) {
  if (migration.done)
    return is_safe ? "Done; nothing was lost." : "Done; those values are deleted.";
  if (!migration.refusals.empty()) return "A game would not start. Nothing was changed.";
  if (!migration.losses.empty() && migration.waits_for.empty()) {
    return "A game would not start. Nothing was changed; --discard would delete those values.";
  }
  if (!migration.waits_for.empty())
    return fmt::format("Nothing was changed: it needs {}.", migration.waits_for);
  return migration.effects.empty()
             ? "The classes match the stored data."
             : "Nothing would be lost, and a game does all this as it starts.";
}

}  // namespace

int migrate(const MigrateOptions& options) {
  if (!options.dry_run && means_sample(options.realm)) {
    throw Error("there is no folder config here; name the game's data with --config");
  }

  using Mode = Migration::Mode;
  Mode mode = options.discard ? Mode::Discard : Mode::Safe;
  if (options.dry_run) mode = Mode::DryRun;
  const Migration migration = run_migration(settings_for(options.realm), mode);
  const bool is_safe = migration.losses.empty() && migration.refusals.empty();

  if (options.json) {
    const Json report{{"effects", migration.effects},
                      {"losses", migration.losses},
                      {"refusals", migration.refusals},
                      {"waits_for", migration.waits_for},
                      {"done", migration.done}};
    fmt::print("{}\n", report.dump(2));
  } else {
    for (const std::string& line : migration.effects) fmt::print("{}\n", line);
    for (const std::string& line : migration.losses) fmt::print("loss: {}\n", line);
    for (const std::string& line : migration.refusals) fmt::print("refused: {}\n", line);
    fmt::print("{}\n", verdict_on(migration, is_safe));
  }
  return migration.done || (options.dry_run && is_safe) ? 0 : 1;
}

}  // namespace throng::cli
