#include "throng/data/files.hpp"
#include "throng/net/event_loop.hpp"
#include "throng/runtime/folders.hpp"
#include "throng/runtime/log.hpp"

#include "commands.hpp"
#include "realm.hpp"
#include "supervisor.hpp"
#include "watcher.hpp"

namespace throng::cli {
namespace {

void start_servers(Supervisor& supervisor, const UpOptions& options, const Settings& settings) {
  int64_t metrics_port = settings.metrics_port;
  const auto start = [&](const std::string& role, int index, Environment environment) {
    if (metrics_port != 0) environment["THRONG_METRICS_PORT"] = std::to_string(metrics_port++);
    const std::string name = fmt::format("{}-{}", role, index + 1);
    const bool is_own = role == "game" && !options.game_program.empty();
    environment.merge(settings_from(options));
    supervisor.start(name, {{is_own ? std::filesystem::absolute(options.game_program)
                                    : program_folder() / ("throng-" + role),
                             "--config", settings.config_folder, "--data", options.data, "--name",
                             name, "--ready-file", RunFolder(options.data).ready_file(name)},
                            std::move(environment)});
  };

  start("world", 0, {});
  start("login", 0, {});
  for (int index = 0; index < options.games; ++index) {
    const int64_t port = settings.game_port == 0 ? 0 : settings.game_port + index;
    start("game", index, {{"THRONG_GAME_PORT", std::to_string(port)}});
  }
  for (int index = 0; index < options.gates; ++index) {
    Address advertised = *settings.gate_address();
    advertised.port += index;
    start("gate", index,
          {{"THRONG_GATE_PORT", std::to_string(settings.gate_port + index)},
           {"THRONG_GATE_ADVERTISE", to_string(advertised)}});
  }
}

void announce(const UpOptions& options, const Settings& settings) {
  const RunFolder run(options.data);
  write_text_file(run.console_file(), settings.local_console_url() + '\n').or_throw();
  if (!settings.tls_certificate.empty()) {
    create_symlink(std::filesystem::absolute(settings.tls_certificate), run.certificate_file());
  }
  const std::string login = to_string(local_address(settings.login_bind, settings.login_port));
  write_text_file(run.login_file(), login + '\n').or_throw();

  fmt::print("ready: log in at {} (gates: {}, games: {}, bots: {}; Save: {}, Cache: {})\n", login,
             options.gates, options.games, options.bots,
             settings.mysql_url.empty() ? "SQLite" : "MySQL",
             settings.redis_url.empty() ? "SQLite" : "Redis");
  if (exists(std::filesystem::path(settings.login_pages))) {
    fmt::print("  Play:    {}://{}\n", settings.tls_certificate.empty() ? "http" : "https", login);
  }
  if (exists(settings.gm_pages)) {
    fmt::print("  Console: {}, with the key in {}\n", settings.local_console_url(),
               settings.gm_key.empty() ? options.data + "/secrets/gm" : "your settings");
  }
  std::ignore = std::fflush(stdout);
}

void start_bots(Supervisor& supervisor, const UpOptions& options, const Settings& settings) {
  supervisor.start("bots-1", {{program_folder() / "throng", "bots", "--data", options.data,
                               "--count", std::to_string(options.bots), "--seconds", "0",
                               "--prefix", "Wanderer", "--scenario", options.scenario, "--quiet"},
                              {{"THRONG_LOGIN_TOKEN_SECRET", settings.token_secret}}});
}

/// Runs `command` after each save in the folder. It prints its own outcome.
void watch(EventLoop& loop, Watcher watcher, std::function<void()> command) {
  loop.every(200ms, {}, [watcher = std::move(watcher), command = std::move(command)]() mutable {
    if (!watcher.has_settled_on_a_change()) return;
    try {
      command();
    } catch (const std::exception& error) {
      log::error("{}", error.what());
    }
    std::ignore = std::fflush(stdout);
  });
}

}  // namespace

int up(const UpOptions& options) {
  // Each looks before its files are read, so that no save is missed.
  const Watcher workbooks(options.watch ? options.workbooks : "");
  const auto import = [&] { return import_workbooks({options.workbooks, options.config}); };
  if (!options.workbooks.empty() && import() != 0) return 1;

  const Settings settings = settings_for(options);
  const Watcher data(options.watch ? settings.config_folder : "");
  log::configure("up", settings.log_level, settings.log_format);
  if (means_sample(options))
    log::info("there is no folder config here, so this is the sample game");
  if (options.bots > 0 && settings.proxy_protocol == "on") {
    throw Error("bots send no PROXY header; leave out --bots, or turn Clients ProxyProtocol off");
  }

  EventLoop loop;
  bool stopping = false;
  loop.on_stop_signal([&] { stopping = true; });
  Supervisor supervisor{RunFolder(options.data)};
  const Duration grace = std::chrono::seconds(settings.drain_seconds + settings.stop_seconds) + 5s;

  start_servers(supervisor, options, settings);
  loop.run_until([&] { return stopping || supervisor.find_ended() || supervisor.all_ready(); });
  if (const auto ended = supervisor.find_ended()) {
    supervisor.stop(grace);
    throw Error("{} could not start; its reason is above", *ended);
  }

  if (!stopping) {
    if (options.watch && !options.workbooks.empty()) {
      watch(loop, workbooks, [&] { return stopping || import(); });
    }
    if (options.watch) {
      watch(loop, data, [&] {
        return stopping ||
               console({.data = options.data, .key = settings.gm_key, .commands = {"reload"}});
      });
    }
    announce(options, settings);
    if (options.bots > 0) start_bots(supervisor, options, settings);
    const auto is_shut_down = [&] { return exists(RunFolder(options.data).shutdown_file()); };
    loop.every(100ms, {}, [&] {
      if (!is_shut_down()) supervisor.restart_ended();
    });
    loop.run_until([&] { return stopping || (is_shut_down() && supervisor.has_ended("world-1")); });
  }
  supervisor.dismiss("bots-1");
  return supervisor.stop(grace) ? 0 : 1;
}

}  // namespace throng::cli
