#include "throng/core/text.hpp"
#include "throng/gm/line.hpp"
#include "throng/net/frames.hpp"
#include "throng/store/staff.hpp"
#include "throng/world/realm_commands.hpp"

namespace throng {
namespace {

gm::Json status_of(const RealmControls& realm) {
  std::map<wire::Role, size_t> counts;
  std::map<wire::Role, size_t> loads;
  for (const auto& [link, member] : realm.members) {
    ++counts[member.peer.role];
    loads[member.peer.role] += member.status.load();
  }
  return {
      {"players", loads[wire::GAME]},  {"clients", loads[wire::GATE]},
      {"games", counts[wire::GAME]},   {"gates", counts[wire::GATE]},
      {"logins", counts[wire::LOGIN]}, {"maintenance", realm.maintenance.value_or("(unknown)")}};
}

gm::Json servers_of(const Members& members) {
  std::multimap<std::string, gm::Json> by_name;
  for (const auto& [link, member] : members) {
    const wire::Status& status = member.status;
    gm::Json row{{"name", member.peer.name}, {"role", Role_Name(member.peer.role)}};
    if (member.peer.role != wire::LOGIN) {
      row.update(
          {{"address", to_string(Address{status.host(), static_cast<uint16_t>(status.port())})},
           {"open", status.open()},
           {"load", status.load()}});
    }
    if (member.peer.role == wire::GAME) row["tick_ms"] = status.tick_us() / 1000.0;
    row["id"] = std::to_string(member.peer.incarnation);
    by_name.emplace(member.peer.name, std::move(row));
  }

  gm::Json rows = gm::Json::array();
  for (const auto& [name, row] : by_name) rows.push_back(row);
  return rows;
}

void drain(const RealmControls& realm, const std::string& server) {
  std::vector<LinkId> matches;
  for (const auto& [link, member] : realm.members) {
    if (member.peer.name == server || std::to_string(member.peer.incarnation) == server)
      matches.push_back(link);
  }
  if (matches.empty()) throw Error("there is no server {}", in_quotes(server));
  if (matches.size() > 1)
    throw Error("{} servers have that name; give the id of one", matches.size());

  wire::ClusterMessage message;
  message.set_stop(true);
  realm.peers.send(matches[0], message);
}

void announce(Peers& peers, const std::string& text) {
  wire::ServerMessage line;
  line.mutable_chat()->set_channel(wire::ANNOUNCEMENT);
  line.mutable_chat()->set_text(gm::checked_notice(text));
  wire::ClusterMessage message;
  message.set_to_realm(framed(line));
  peers.send_to_all(wire::GAME, message);
}

void set_maintenance(RealmCommands& commands, const RealmControls& realm, GmJob job) {
  const std::string& state = job.arguments.at("SWITCH");
  const bool is_on = equal_ignoring_case(state, "on");
  if (!is_on && !equal_ignoring_case(state, "off")) throw Error("SWITCH is on or off");
  job.arguments.emplace("TEXT", "the realm is closed for maintenance");
  const std::string why = is_on ? gm::checked_notice(job.arguments.at("TEXT")) : "";

  job.done = [realm, why, done = job.done](const GmOutcome& outcome) {
    if (outcome.error.empty()) realm.maintenance = why;
    realm.on_maintenance();
    done(outcome);
  };
  commands.run_query(job, [why](Sql& sql, const gm::Arguments&, WallTime) {
    const std::string before = staff::maintenance(sql);
    staff::set_maintenance(sql, why);
    return GmOutcome{.changes = one_change("maintenance", before, why)};
  });
}

}  // namespace

void add_server_commands(RealmCommands& commands, const RealmControls& realm) {
  using gm::Role;
  commands.add("status", "Count players and servers", Role::Viewer,
               [realm](const GmJob& job) { job.done({status_of(realm)}); });
  commands.add("servers", "List the processes that are linked to world", Role::Viewer,
               [realm](const GmJob& job) { job.done({servers_of(realm.members)}); });
  commands.add("announce TEXT...", "Send a line to every player", Role::Moderator,
               [realm](const GmJob& job) {
                 announce(realm.peers, job.arguments.at("TEXT"));
                 job.done({});
               });
  commands.add("drain SERVER", "Stop a process, as SIGTERM does", Role::Admin,
               [realm](const GmJob& job) {
                 drain(realm, job.arguments.at("SERVER"));
                 job.done({});
               });
  commands.add("maintenance SWITCH [TEXT...]", "With on, refuse new logins; with off, allow them",
               Role::Admin,
               [&commands, realm](const GmJob& job) { set_maintenance(commands, realm, job); });
  commands.add("reload", "Read the elements and scripts again, on every game or on none",
               Role::Admin, [realm](const GmJob& job) { realm.reloads.run(job); });
  commands.add("shutdown", "Save everything, and stop every process", Role::Admin,
               [realm](const GmJob& job) {
                 realm.shut_down();
                 job.done({});
               });
}

}  // namespace throng
