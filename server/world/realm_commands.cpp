#include "throng/world/realm_commands.hpp"

namespace throng {

void RealmCommands::add(std::string usage, std::string summary, gm::Role role, Handler handler) {
  const gm::Command command(std::move(usage), std::move(summary), role);
  all.try_emplace(command.name(), command, std::move(handler));
}

void RealmCommands::add_query(std::string usage, std::string summary, gm::Role role, Query query) {
  add(std::move(usage), std::move(summary), role,
      [this, query](const GmJob& job) { run_query(job, query); });
}

void RealmCommands::run_query(const GmJob& job, Query query) {
  const auto ask = [query = std::move(query), arguments = job.arguments,
                    now = host.wall_time()](Sql& connection) {
    try {
      return query(connection, arguments, now);
    } catch (const Error& error) {
      return GmOutcome::refusal(error.what());
    }
  };
  sql.run(ask, [done = job.done](const Result<GmOutcome>& outcome) {
    done(outcome ? *outcome : GmOutcome::refusal(outcome.error(), 503));
  });
}

std::string one_change(const std::string& name, const gm::Json& before, const gm::Json& after) {
  gm::Json changes;
  changes[name] = gm::Json::array({before, after});
  return changes.dump();
}

}  // namespace throng
