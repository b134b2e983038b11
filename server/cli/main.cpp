#include "throng/game/lua_tests.hpp"
#include "throng/gen/languages.hpp"
#include "throng/runtime/command_line.hpp"

#include "commands.hpp"

namespace {

using namespace throng;

CLI::App& add_command(CLI::App& app, const char* name, const char* summary, const char* example) {
  return *app.add_subcommand(name, summary)->footer(fmt::format("Example:\n  {}", example));
}

void add_scenario(CLI::App& command, std::string& scenario) {
  command.add_option("--scenario", scenario, "What bots do; trade and play need the sample game")
      ->check(CLI::IsMember({"walk", "trade", "play"}));
}

void add_studio_commands(CLI::App& app, int& status) {
  static std::string folder;
  CLI::App& start = add_command(app, "new", "Start a game of your own", "throng new my-game");
  start.add_option("DIR", folder, "A new or empty folder")->required();
  start.callback([&status] { status = cli::new_game(folder); });

  static std::string config = "config";
  static std::string tests = "tests";
  CLI::App& test =
      add_command(app, "test", "Run tests of Lua rules, with no cluster", "throng test");
  test.option_defaults()->always_capture_default();
  test.add_option("PATH", tests, "A file of tests in Lua, or a folder of them");
  test.add_option("--config", config, "The game data");
  test.callback([&status] { status = run_lua_tests(config, tests) ? 0 : 1; });
}

void add_up(CLI::App& app, int& status) {
  static cli::UpOptions options;
  CLI::App& up = add_command(app, "up", "Run a cluster, and restart any process that dies",
                             "throng up --gates 2 --games 2 --bots 100");
  // The last wins, so that a wrapper script can give defaults.
  up.option_defaults()->take_last()->always_capture_default();
  up.add_option("--config", options.config, "Settings and game data [./config, or the sample's]");
  up.add_option("--data", options.data, "Where secrets, the SQLite file and pid files go");
  up.add_option("--port-base", options.port_base,
                "Login's port; world is +1, the console +2, and gates from +3")
      ->check(CLI::Range(1, 65000));
  up.add_option("--gates", options.gates, "How many gates")->check(CLI::Range(1, 64));
  up.add_option("--games", options.games, "How many games")->check(CLI::Range(1, 64));
  up.add_option("--bots", options.bots, "How many bots join")->check(CLI::Range(0, 100'000));
  add_scenario(up, options.scenario);
  up.add_option("--redis", options.redis, "redis://[:PASSWORD@]HOST:PORT, for Cache");
  up.add_option("--mysql", options.mysql, "mysql://USER[:PASSWORD]@HOST:PORT/DATABASE, for Save");
  up.add_option("--game-program", options.game_program, "Your own game server, with your rules");
  up.add_flag("--watch", options.watch, "Reload the game data whenever it is saved");
  up.add_option("--workbooks", options.workbooks,
                "Import these first, and with --watch on each save")
      ->needs("--config");
  up.callback([&status] { status = cli::up(options); });
}

void add_upkeep_commands(CLI::App& app, int& status) {
  static cli::UpOptions options;
  static std::vector<std::string> names;
  const auto add = [&](const char* name, const char* summary, const char* example) -> CLI::App& {
    CLI::App& command = add_command(app, name, summary, example);
    command.add_option("--data", options.data, "As for `throng up`");
    return command;
  };

  CLI::App& restored = add("restored", "Make a restored database ready for play",
                           "throng restored --mysql mysql://throng@127.0.0.1:3306/realm");
  restored.add_option("--config", options.config, "As for `throng up`");
  restored.add_option("--mysql", options.mysql, "As for `throng up`");
  restored.callback([&status] { status = cli::restored(options); });

  CLI::App& secrets = add("secrets", "Generate the secrets that DATA/secrets lacks",
                          "throng secrets --data data mysql redis");
  secrets.add_option("NAME", names, "More to generate, such as the stores' passwords")
      ->check([](const std::string& name) {
        return name.empty() || name.find_first_of("/.") != std::string::npos ? "not a plain name"
                                                                             : "";
      });
  secrets.callback([&status] { status = cli::make_secrets(options, names); });

  CLI::App& probe = add("probe", "Ask the server with these settings whether it is ready",
                        "throng probe --config config");
  probe.add_option("--config", options.config, "As for `throng up`");
  probe.callback([&status] { status = cli::probe(options); });
}

void add_bots(CLI::App& app, int& status) {
  static cli::BotsOptions options;
  CLI::App& bots = add_command(app, "bots", "Play with many real clients",
                               "throng bots --data data --count 500 --seconds 30");
  auto& cluster = *bots.add_option_group("Cluster")->require_option(1);
  cluster.add_option("--data", options.data, "The data folder of a running `throng up`");
  cluster.add_option("--login", options.login, "A login server's HOST:PORT");
  bots.add_option("--count", options.count, "How many")->required()->check(CLI::Range(1, 100'000));
  bots.add_option("--seconds", options.seconds, "How long, once all are in; 0 until stopped")
      ->required()
      ->check(CLI::Range(0.0, 1e7));
  add_scenario(bots, options.scenario);
  bots.add_option("--prefix", options.prefix, "What their names start with");
  bots.add_flag("--tls", options.tls, "The realm has a certificate; --data finds that out");
  bots.add_option("--authorities", options.authorities, "A PEM file to check it against");
  bots.add_flag("--named", options.named, "Use the named encoding");
  bots.add_flag("--json", options.json, "Print the counts as JSON");
  bots.add_flag("--quiet", options.quiet, "Show no progress");
  bots.callback([&status] { status = cli::bots(options); });
}

void add_gm(CLI::App& app, int& status) {
  static cli::GmOptions options;
  CLI::App& gm =
      add_command(app, "gm", "Open the GM console", "throng gm --data data -c 'set Ann Gold 500'");
  auto& cluster = *gm.add_option_group("Cluster")->require_option(0, 1);
  cluster.add_option("--data", options.data, "The data folder of a running `throng up` [data]");
  cluster.add_option("--url", options.url, "The console's URL; put your key in THRONG_GM_KEY");
  gm.add_option("--authorities", options.authorities, "A PEM file to check an https URL against");
  gm.add_option("-c,--command", options.commands, "Run this and exit; it may be repeated")
      ->allow_extra_args(false);
  gm.add_flag("--json", options.json, "Print each answer as one line of JSON");
  gm.callback([&status] { status = cli::console(options); });
}

void add_data_commands(CLI::App& app, int& status) {
  static cli::DataOptions options{.folder = "config"};
  const auto add = [&](const char* name, const char* summary, const char* example,
                       int (*run)(const cli::DataOptions&)) -> CLI::App& {
    CLI::App& command = add_command(app, name, summary, example);
    const bool reads_workbooks = run == cli::import_workbooks;
    command
        .add_option(reads_workbooks ? "EXCEL_DIR" : "DIR", options.folder,
                    reads_workbooks ? "The workbooks" : "The game data")
        ->required(run != cli::check);
    return *command.callback([&status, run] { status = run(options); });
  };

  add("check", "Check game data, by default in config", "throng check config", cli::check)
      .add_flag("--json", options.json, "Print the counts and the problems as JSON");
  add("export", "Print classes and elements as JSON", "throng export config > game.json",
      cli::export_data);

  CLI::App& import = add("import", "Turn workbooks into game data, if they have no mistake",
                         "throng import sheets config", cli::import_workbooks);
  import.add_option("OUT_DIR", options.out, "The game data's folder")->required();
  import.add_flag("--json", options.json, "Print the counts and the problems as JSON");

  add("workbooks", "Turn game data into formatted workbooks", "throng workbooks config sheets",
      cli::make_workbooks)
      .add_option("EXCEL_DIR", options.out, "Where they go")
      ->required();

  CLI::App& gen = add("gen", "Write typed names for the classes",
                      "throng gen config --lang ts --out generated", cli::generate);
  std::vector<std::string> languages;
  languages.reserve(gen::languages.size());
  for (const auto& language : gen::languages) languages.emplace_back(language.name);
  gen.add_option("--lang", options.language, "The language")
      ->required()
      ->check(CLI::IsMember(languages));
  gen.add_option("--out", options.out, "The folder for the file")->required();
  gen.add_option("--for", options.audience,
                 "A client gets only what it can see [server for cpp and lua]")
      ->check(CLI::IsMember({"server", "client"}));
}

void add_migrate(CLI::App& app, int& status) {
  static cli::MigrateOptions options;
  CLI::App& migrate = add_command(app, "migrate", "Bring stored data in line with changed classes",
                                  "throng migrate --dry-run --config config --data data");
  migrate.add_option("--config", options.realm.config, "As for `throng up`");
  migrate.add_option("--data", options.realm.data, "As for `throng up`");
  migrate.add_option("--mysql", options.realm.mysql, "As for `throng up`");
  migrate.add_flag("--dry-run", options.dry_run,
                   "Only list the effects; status 1 if data would be lost");
  migrate.add_flag("--discard", options.discard,
                   "Delete the values that no longer fit; stop the games first");
  migrate.add_flag("--json", options.json, "Print the effects as JSON");
  migrate.callback([&status] { status = cli::migrate(options); });
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Throng, an MMO server cluster.");
  app.footer("Example:\n  throng up --bots 20");
  app.set_version_flag("--version", THRONG_VERSION);
  app.require_subcommand(1);

  int status = 0;
  add_studio_commands(app, status);
  add_up(app, status);
  add_bots(app, status);
  add_gm(app, status);
  add_data_commands(app, status);
  add_migrate(app, status);
  add_upkeep_commands(app, status);
  return run_command_line(app, argc, argv, [&] { return status; });
}
