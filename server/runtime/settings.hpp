#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <variant>

#include "throng/core/error.hpp"
#include "throng/core/time.hpp"
#include "throng/net/address.hpp"

namespace throng {

using Environment = std::map<std::string, std::string>;

inline constexpr size_t shortest_secret = 32;

Environment process_environment();

/// How a cluster is run: the defaults here, then cluster.xml, then the environment.
struct Settings {
  /// A failure lists every bad setting with where it was set. cluster.xml may be absent.
  static Result<Settings> load(const std::filesystem::path& config_folder,
                               const std::filesystem::path& data_folder,
                               const Environment& environment);

  std::filesystem::path sqlite_file() const { return data_folder / "throng.sqlite"; }
  Address world_address() const { return {world_host, static_cast<uint16_t>(world_port)}; }

  /// Gates read their clients four times in each of the games' ticks.
  Duration poll_period() const { return Duration(1s) / tick_rate / 4; }
  Duration tick_period() const { return 4 * poll_period(); }

  /// On loopback there is nobody to hide from, and no name for a certificate to vouch for.
  bool gm_uses_tls() const { return !tls_certificate.empty() && !is_loopback(gm_bind); }

  /// Where gates find this game. Empty stands for the address from which it reaches world.
  std::string advertised_game_host() const {
    return game_host.empty() && !is_wildcard(game_bind) ? game_bind : game_host;
  }

  /// Where world's own machine reaches the console.
  std::string local_console_url() const;

  /// The address that clients are given for this gate.
  Result<Address> gate_address() const;

  std::filesystem::path config_folder;
  std::filesystem::path data_folder;
  std::string process_name;

  std::string log_level = "info";
  std::string log_format = "text";
  std::string cluster_secret;
  std::string mysql_url;
  std::string mysql_tls = "auto";
  std::string mysql_authorities;
  std::string mysql_password_file;
  std::string redis_url;
  std::string redis_password_file;

  std::string tls_certificate;
  std::string tls_key;

  int64_t connections_per_address = 256;
  int64_t idle_seconds = 60;
  std::string proxy_protocol = "off";

  std::string metrics_bind = "127.0.0.1";
  int64_t metrics_port = 0;

  std::string gm_bind = "127.0.0.1";
  int64_t gm_port = 7002;
  std::string gm_key;
  std::filesystem::path gm_pages;

  std::string login_pages;
  std::string login_bind = "127.0.0.1";
  int64_t login_port = 7000;
  int64_t capacity = 20'000;
  std::string token_secret;

  std::string world_bind = "127.0.0.1";
  std::string world_host = "127.0.0.1";
  int64_t world_port = 7001;

  std::string gate_bind = "127.0.0.1";
  int64_t gate_port = 7003;
  std::string gate_advertise = "127.0.0.1";
  int64_t messages_per_second = 100;
  int64_t send_queue_kib = 4096;

  std::string game_bind = "127.0.0.1";
  int64_t game_port = 0;
  std::string game_host;
  int64_t tick_rate = 20;
  int64_t characters_per_account = 8;
  int64_t resume_seconds = 30;
  int64_t drain_seconds = 60;
  int64_t stop_seconds = 25;
};

/// One setting: `<Gate Port="...">` in the file, and THRONG_GATE_PORT in the environment.
struct SettingInfo {
  std::string variable() const;

  std::string_view section;
  std::string_view name;
  std::variant<std::string Settings::*, int64_t Settings::*> member;
  int64_t min = 0;
  int64_t max = 0;
  std::string_view choices;  ///< For text, if only these words will do; with spaces between.
};

std::span<const SettingInfo> setting_table();

}  // namespace throng
