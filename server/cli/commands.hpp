#pragma once

#include <cstdint>
#include <string>

#include "throng/core/registry.hpp"
#include "throng/runtime/settings.hpp"
#include "throng/store/sql.hpp"

/// What `throng` can do. Each command returns its exit status, or throws an Error for status 1.
namespace throng::cli {

struct UpOptions {
  std::string config;
  std::string data = "data";
  int port_base = 0;  ///< 0 takes the ports from the settings.
  int gates = 1;
  int games = 1;
  int bots = 0;
  std::string scenario = "walk";
  std::string redis;
  std::string mysql;
  std::string game_program;
  bool watch = false;
  std::string workbooks;
};

int up(const UpOptions& options);
int restored(const UpOptions& options);

/// Asks the server process that has these settings for /ready.
int probe(const UpOptions& options);
int make_secrets(const UpOptions& options, const std::vector<std::string>& extra_names);

struct MigrateOptions {
  UpOptions realm;
  bool dry_run = false;
  bool discard = false;
  bool json = false;
};

int migrate(const MigrateOptions& options);

struct BotsOptions {
  std::string data;
  std::string login;
  size_t count = 0;
  double seconds = 0;  ///< 0 runs until a signal.
  std::string scenario = "walk";
  std::string prefix;
  bool tls = false;
  std::string authorities;
  bool named = false;
  bool json = false;
  bool quiet = false;
};

int bots(const BotsOptions& options);

struct GmOptions {
  std::string data = "data";
  std::string url;
  std::string key;  ///< If it is empty, from the environment or the data folder.
  std::string authorities;
  std::vector<std::string> commands;
  bool json = false;
};

int console(const GmOptions& options);

struct DataOptions {
  std::string folder;
  std::string out;
  std::string language;
  std::string audience;  ///< "server", "client", or empty for the language's usual one.
  bool json = false;
};

/// Throws an Error that lists every problem.
std::unique_ptr<const Registry> load_game_data(const std::filesystem::path& folder);

int new_game(const std::filesystem::path& folder);
int check(const DataOptions& options);
int export_data(const DataOptions& options);
int generate(const DataOptions& options);
int import_workbooks(const DataOptions& options);
int make_workbooks(const DataOptions& options);

}  // namespace throng::cli
