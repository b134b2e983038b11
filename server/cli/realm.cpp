#include "realm.hpp"

#include "throng/runtime/folders.hpp"
#include "throng/store/stores.hpp"

namespace throng::cli {

bool means_sample(const UpOptions& options) {
  return options.config.empty() && !std::filesystem::is_directory("config");
}

Environment settings_from(const UpOptions& options) {
  Environment given;
  if (!options.redis.empty()) given["THRONG_STORE_REDIS"] = options.redis;
  if (!options.mysql.empty()) given["THRONG_STORE_MYSQL"] = options.mysql;
  if (options.port_base != 0) {
    given["THRONG_LOGIN_PORT"] = std::to_string(options.port_base);
    given["THRONG_WORLD_PORT"] = std::to_string(options.port_base + 1);
    given["THRONG_GM_PORT"] = std::to_string(options.port_base + 2);
    given["THRONG_GATE_PORT"] = std::to_string(options.port_base + 3);
  }
  return given;
}

Settings settings_for(const UpOptions& options) {
  std::filesystem::path config = options.config.empty() ? "config" : options.config;
  if (means_sample(options)) config = shared_folder() / "config";

  Environment environment = settings_from(options);
  environment.merge(process_environment());
  return Settings::load(config, options.data, environment).or_throw();
}

std::unique_ptr<Sql> connect_to_realm(const Settings& settings) {
  if (settings.mysql_url.empty() && !exists(settings.sqlite_file())) {
    throw Error("there is no {}, and no MySQL is set", settings.sqlite_file().string());
  }
  return Stores::from(settings).or_throw().sql();
}

}  // namespace throng::cli
