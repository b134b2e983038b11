#include "throng/world/gm_console.hpp"

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"
#include "throng/gm/line.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/runtime/doorway.hpp"
#include "throng/store/search.hpp"
#include "throng/store/staff.hpp"

namespace throng {
namespace {

constexpr size_t largest_request = size_t{8} << 20;
constexpr size_t most_queries = 256;

/// Anybody can cause these, and must not crowd out the audit log.
constexpr size_t most_key_checks = 32;
constexpr int64_t most_completions = 200;
constexpr std::string_view bearer = "Bearer ";

HttpResponse response_for(const GmOutcome& outcome) {
  const gm::Json body = outcome.error.empty() ? outcome.result : gm::Json{{"error", outcome.error}};
  return {outcome.status, body.dump(-1, ' ', false, gm::Json::error_handler_t::replace),
          "application/json"};
}

/// As it was understood rather than as it was typed, so that padding can hide nothing.
std::string line_of(const GmJob& job) {
  std::string line = job.command.name();
  for (const auto& parameter : job.command.parameters()) {
    const auto given = job.arguments.find(parameter.name);
    if (given == job.arguments.end()) break;
    line += ' ' +
            (parameter.takes_rest ? given->second : gm::as_word(std::string(trim(given->second))));
  }
  return line;
}

GmOutcome completions(std::vector<std::string> words, const std::string& start) {
  std::erase_if(words, [folded = fold_case(start)](const std::string& word) {
    return !fold_case(word).starts_with(folded);
  });
  words.resize(std::min<size_t>(words.size(), most_completions));
  for (std::string& word : words) word = gm::as_word(word);
  return {gm::Json(words)};
}

}  // namespace

GmConsole::GmConsole(Host& host, const Settings& settings, const Stores& stores,
                     const RealmControls& realm)
    : host_(host),
      settings_(settings),
      members_(realm.members),
      sql_(host, "console", stores.sql(), most_queries),
      relay_(host, realm.peers, realm.members, sql_) {
  commands_.add("help [COMMAND]", "List the commands", gm::Role::Viewer,
                [this](const GmJob& job) { help(job); });
  add_server_commands(commands_, realm);
  add_account_commands(commands_);
  add_staff_commands(commands_);

  const Tls::Shared tls = settings.gm_uses_tls() ? server_tls(settings) : nullptr;
  host.serve_http(
      {{settings.gm_bind, static_cast<uint16_t>(settings.gm_port)}, tls, largest_request},
      [this, pages = Pages(settings.gm_pages)](const HttpRequest& request, const auto& respond) {
        if (request.method == "GET" && !request.path.starts_with("/api/")) {
          return respond(pages.get(request.path));
        }
        on_request(request,
                   [respond](const GmOutcome& outcome) { respond(response_for(outcome)); });
      });
}

std::map<std::string, const gm::Command*> GmConsole::table() const {
  std::map<std::string, const gm::Command*> all;
  for (const auto& [name, entry] : commands_.all) all.emplace(name, &entry.first);
  for (const auto& [name, command] : relay_.catalogue().commands) all.emplace(name, &command);
  return all;
}

void GmConsole::on_request(const HttpRequest& request, const Done& done) {
  const auto deny = [this, done] {
    host_.metrics.count_refusal("DENIED");
    done(GmOutcome::refusal("that is no operator's key", 401));
  };
  if (!equal_ignoring_case(request.authorization.substr(0, bearer.size()), bearer)) return deny();

  const std::string key = request.authorization.substr(bearer.size());
  if (!settings_.gm_key.empty() && crypto::verify(key, "", crypto::sign(settings_.gm_key, ""))) {
    return serve({std::string(first_operator), gm::Role::Admin, request.peer}, request, done);
  }
  if (key_checks_ == most_key_checks)
    return done(GmOutcome::refusal("too many requests are waiting", 503));
  ++key_checks_;
  sql_.run([key](Sql& sql) { return staff::with_key(sql, key); },
           [this, request, done, deny](const Result<std::optional<staff::Operator>>& found) {
             --key_checks_;
             if (!found)
               return done(GmOutcome::refusal("keys cannot be checked without the database", 503));
             const auto role = gm::parse_role(*found ? (*found)->role : "");
             role ? serve({(*found)->name, *role, request.peer}, request, done) : deny();
           });
}

void GmConsole::serve(const Caller& caller, const HttpRequest& request, const Done& done) {
  if (request.method == "POST" && request.path == "/api/operator") {
    return done({gm::Json{{"name", caller.name}, {"role", name_of(caller.role)}}});
  }
  const bool completes = request.path == "/api/complete";
  if (request.method != "POST" || (!completes && request.path != "/api/command")) {
    return done(GmOutcome::refusal("POST to /api/command, /api/complete or /api/operator", 404));
  }
  const auto body = parse_json(request.body);
  if (!body || !body->is_object() || !body->value("line", Json()).is_string()) {
    return done(GmOutcome::refusal(R"(the body is JSON such as {"line": "status"})"));
  }

  const std::string line = body->at("line");
  completes ? complete(caller, line, done) : run(caller, line, done);
}

void GmConsole::run(const Caller& caller, const std::string& line, const Done& done) {
  std::string_view rest = line;
  const auto name = gm::take_word(rest);
  if (!name) return done(GmOutcome::refusal(name.error()));
  const gm::Command* command = table()[fold_case(*name)];
  if (!command) {
    const char* advice =
        relay_.catalogue().commands.empty() ? "no game has joined yet" : "try help";
    return done(GmOutcome::refusal(
        fmt::format("there is no command {}; {}", in_quotes(*name), advice), 404));
  }
  auto arguments = command->bind(rest);
  if (!arguments) return done(GmOutcome::refusal(arguments.error()));

  GmJob job{*command, std::string(rest), std::move(*arguments), caller.name, done};
  command->role() == gm::Role::Viewer ? start(job) : run_audited(caller, std::move(job));
}

void GmConsole::run_audited(const Caller& caller, GmJob job) {
  const std::string key = fmt::format("{:016x}{:016x}", host_.random(), host_.random());
  const Done done = job.done;
  job.done = [this, key, done](const GmOutcome& outcome) {
    sql_.run([key, text = outcome.error.empty() ? "done" : outcome.error,
              changes = outcome.changes](Sql& sql) { staff::finish(sql, key, text, changes); },
             [done, outcome](const Result<>& finished) {
               if (!finished)
                 log::warning("a GM action's outcome is not in the audit log: {}",
                              finished.error());
               done(outcome);
             });
  };

  const staff::Deed deed{host_.wall_time(), caller.name, caller.address, line_of(job), "begun"};
  sql_.run([key, deed](Sql& sql) { staff::record(sql, key, deed); },
           [this, caller, job, done](const Result<>& recorded) {
             if (!recorded)
               return done(GmOutcome::refusal("it cannot be audited: " + recorded.error(), 503));
             log::info("GM {}: {} {}", caller.name, job.command.name(), in_quotes(job.line));
             if (caller.role >= job.command.role()) return start(job);
             job.done(GmOutcome::refusal(fmt::format("{} needs the role {}", job.command.name(),
                                                     name_of(job.command.role())),
                                         403));
           });
}

void GmConsole::start(const GmJob& job) {
  const auto own = commands_.all.find(job.command.name());
  if (own == commands_.all.end()) return relay_.run(job);
  try {
    own->second.second(job);
  } catch (const Error& error) {
    job.done(GmOutcome::refusal(error.what()));
  }
}

void GmConsole::help(const GmJob& job) const {
  const auto wanted = job.arguments.find("COMMAND");
  gm::Json rows = gm::Json::array();
  for (const auto& [name, command] : table()) {
    if (wanted == job.arguments.end() || equal_ignoring_case(wanted->second, name))
      rows.push_back(command->to_json());
  }
  if (rows.empty()) throw Error("there is no command {}", in_quotes(wanted->second));
  job.done({rows});
}

void GmConsole::complete(const Caller& caller, std::string_view line, const Done& done) {
  // The mark ends up on the word that is being typed, which may be empty so far.
  const std::string marked = std::string(line) + '$';
  std::vector<std::string> typed;
  for (std::string_view rest = marked; !rest.empty();) {
    const auto word = gm::take_word(rest);
    if (!word) return done(completions({}, ""));
    typed.push_back(*word);
  }
  const std::string start = typed.back().substr(0, typed.back().size() - 1);

  const gm::Command* command = typed.size() > 1 ? table()[fold_case(typed[0])] : nullptr;
  std::string kind = typed.size() == 1 ? "COMMAND" : "";
  if (command && typed.size() - 2 < command->parameters().size())
    kind = command->parameters()[typed.size() - 2].name;

  if (kind == "PLAYER" || kind == "OBJECT") {
    return sql_.run([start](Sql& sql) { return search::characters(sql, start, most_completions); },
                    [start, done](const Result<std::vector<search::Found>>& found) {
                      std::vector<std::string> names;
                      for (size_t i = 0; found && i < found->size(); ++i)
                        names.push_back((*found)[i].name);
                      done(completions(names, start));
                    });
  }

  const auto& from_games = relay_.catalogue().words;
  if (from_games.contains(kind)) return done(completions(from_games.at(kind), start));

  std::map<std::string, std::vector<std::string>> words;
  words["ROLE"] = {"viewer", "moderator", "admin"};
  words["SWITCH"] = {"on", "off"};
  for (const auto& [link, member] : members_) words["SERVER"].push_back(member.peer.name);
  for (const auto& [name, each] : table()) {
    if (each->role() <= caller.role) words["COMMAND"].push_back(name);
  }
  done(completions(words[kind], start));
}

}  // namespace throng
