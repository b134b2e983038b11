#include "realm.hpp"

#include "throng/game/game_service.hpp"
#include "throng/game/rules.hpp"
#include "throng/gate/gate_service.hpp"
#include "throng/login/login_service.hpp"
#include "throng/runtime/tokens.hpp"
#include "throng/world/world_service.hpp"

namespace throng::sim {

Realm::Realm(Options options) : timeline(options.seed), options_(std::move(options)) {
  log::divert([this](log::Level level, std::string_view text) {
    log_text +=
        fmt::format("{:8.3f} {:<8} {}\n", timeline.elapsed().count(), Machine::current(), text);
    if (on_log) on_log(level, text);
  });
  options_.settings.config_folder = options_.data;
  options_.settings.cluster_secret = std::string(shortest_secret, 'c');
  options_.settings.gm_key = std::string(shortest_secret, 'g');
  options_.settings.token_secret = std::string(shortest_secret, 't');

  for (const auto& [role, count] :
       {std::pair("world", 1), std::pair("login", 1), std::pair("gate", options_.gates),
        std::pair("game", options_.games)}) {
    for (int index = 0; index < count; ++index) {
      Process& process =
          processes_.emplace_back(fmt::format("{}-{}", role, index + 1), options_.settings);
      process.settings.process_name = process.name;
      process.settings.gate_port += index;
      timeline.after(timeline.between({}, 300ms), [this, &process] { start(process); });
    }
  }
}

Realm::~Realm() {
  stores.on_commit = nullptr;
  for (Process& process : processes_) kill(process, true);
  for (const auto& client : clients_) client->kill(true);
  log::divert(nullptr);
}

void Realm::start(Process& process) {
  if (!process.restarts) return;
  process.machine = std::make_shared<Machine>(fabric, process.name);
  process.machine->enter();
  Machine& host = *process.machine;
  const Settings& settings = process.settings;

  if (process.name.starts_with("world")) {
    process.service =
        std::make_unique<WorldService>(host, settings, stores.for_machine(process.name), [] {});
  } else if (process.name.starts_with("login")) {
    process.service =
        std::make_unique<LoginService>(host, settings, stores.for_machine(process.name));
  } else if (process.name.starts_with("gate")) {
    process.service = std::make_unique<GateService>(host, settings);
  } else {
    const auto load = [&settings] { return RuleSet::load_registry(settings.config_folder); };
    auto service = std::make_unique<GameService>(host, settings, stores.for_machine(process.name),
                                                 load, [&](Game& game) {
                                                   process.game = &game;
                                                   RuleSet::install_all(game);
                                                 });
    process.incarnation = service->incarnation();
    process.service = std::move(service);
  }
  host.after({}, [this, &process] { tick(process); });
}

void Realm::tick(Process& process) {
  process.service->tick();
  if (process.game && after_game_tick) after_game_tick();
  if (const auto status = process.service->exit_status()) {
    log::info("ended with status {}", *status);
    process.exit_statuses.push_back(*status);
    return kill(process);
  }
  process.machine->after(process.service->schedule().period, [this, &process] { tick(process); });
}

void Realm::kill(Process& process, bool vanishes) {
  if (!process.running()) return;
  process.machine->kill(vanishes);
  process.game = nullptr;
  process.service.reset();
  timeline.after(timeline.between(longest_restart / 10, longest_restart),
                 [this, &process] { start(process); });
}

void Realm::stop(Process& process) {
  if (process.running()) process.machine->after({}, [&process] { process.service->stop(); });
}

bool Realm::shut_down() {
  for (Process& process : processes_) {
    process.restarts = false;
    process.exit_statuses.clear();
    stop(process);
  }
  return timeline.run_until([&] { return std::ranges::none_of(processes_, &Process::running); },
                            5min) &&
         std::ranges::all_of(processes_, [](const Process& process) {
           return !std::ranges::contains(process.exit_statuses, 1);
         });
}

Realm::Process& Realm::process(std::string_view name) {
  const auto found = std::ranges::find(processes_, name, &Process::name);
  if (found == processes_.end()) throw Error("there is no process {}", name);
  return *found;
}

bool Realm::ready() const {
  return std::ranges::all_of(processes_, [](const Process& process) {
    return process.running() ? process.service->ready() : !process.restarts;
  });
}

bool Realm::may_write(const Process& game) const {
  const auto id = static_cast<int64_t>(game.incarnation);
  return !stores.database().run("SELECT id FROM games WHERE id = ?", {id}).rows.empty();
}

Realm::Process* Realm::game_of(std::string_view scene) {
  for (Process& process : processes_) {
    if (process.game && process.game->scenes().find(scene) && may_write(process)) return &process;
  }
  return nullptr;
}

Machine& Realm::add_machine(const std::string& name) {
  return *clients_.emplace_back(std::make_shared<Machine>(fabric, name));
}

Address Realm::login() const {
  return {"127.0.0.1", static_cast<uint16_t>(options_.settings.login_port)};
}

std::string Realm::token_for(const std::string& account) const {
  return issue_token(options_.settings.token_secret, account, fabric.wall_clock_origin + 10'000h);
}

}  // namespace throng::sim
