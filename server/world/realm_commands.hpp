#pragma once

#include "throng/runtime/lane.hpp"
#include "throng/store/sql.hpp"
#include "throng/world/reloads.hpp"

namespace throng {

/// The console commands that world carries out itself, by name.
struct RealmCommands {
  /// It calls the job's `done`, now or later, unless it throws an Error.
  using Handler = std::function<void(const GmJob&)>;

  /// For a command that needs only the database. It runs on the worker, and may throw an Error.
  using Query = std::function<GmOutcome(Sql&, const gm::Arguments&, WallTime now)>;

  void add(std::string usage, std::string summary, gm::Role role, Handler handler);
  void add_query(std::string usage, std::string summary, gm::Role role, Query query);
  void run_query(const GmJob& job, Query query);

  Host& host;
  Lane<Sql>& sql;
  std::map<std::string, std::pair<gm::Command, Handler>> all;
};

/// What the commands on servers need of world.
struct RealmControls {
  Peers& peers;
  const Members& members;
  Reloads& reloads;
  std::optional<std::string>& maintenance;
  std::function<void()> on_maintenance;
  std::function<void()> shut_down;
};

void add_server_commands(RealmCommands& commands, const RealmControls& realm);
void add_account_commands(RealmCommands& commands);
void add_staff_commands(RealmCommands& commands);

/// The operator whose key is the setting Gm Key.
inline constexpr std::string_view first_operator = "admin";

/// One entry for GmOutcome::changes.
std::string one_change(const std::string& name, const gm::Json& before, const gm::Json& after);

}  // namespace throng
