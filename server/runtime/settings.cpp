#include "throng/runtime/settings.hpp"

#include <array>
#include <set>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/data/xml.hpp"
#include "throng/runtime/folders.hpp"

namespace throng {
namespace {

constexpr auto table = std::to_array<SettingInfo>({
    {"Log", "Level", &Settings::log_level, 0, 0, "debug info warning error off"},
    {"Log", "Format", &Settings::log_format, 0, 0, "text json"},
    {"Cluster", "Secret", &Settings::cluster_secret},
    {"Store", "Mysql", &Settings::mysql_url},
    {"Store", "Redis", &Settings::redis_url},
    {"Store", "MysqlPasswordFile", &Settings::mysql_password_file},
    {"Store", "RedisPasswordFile", &Settings::redis_password_file},
    {"Store", "MysqlTls", &Settings::mysql_tls, 0, 0, "auto on off"},
    {"Store", "MysqlAuthorities", &Settings::mysql_authorities},
    {"Tls", "Certificate", &Settings::tls_certificate},
    {"Tls", "Key", &Settings::tls_key},
    {"Clients", "PerAddress", &Settings::connections_per_address, 1, 1'000'000},
    {"Clients", "IdleSeconds", &Settings::idle_seconds, 1, 86400},
    {"Clients", "ProxyProtocol", &Settings::proxy_protocol, 0, 0, "on off"},
    {"Metrics", "Bind", &Settings::metrics_bind},
    {"Metrics", "Port", &Settings::metrics_port, 0, 65535},
    {"Gm", "Bind", &Settings::gm_bind},
    {"Gm", "Port", &Settings::gm_port, 1, 65535},
    {"Gm", "Key", &Settings::gm_key},
    {"Login", "Bind", &Settings::login_bind},
    {"Login", "Port", &Settings::login_port, 1, 65535},
    {"Login", "Pages", &Settings::login_pages},
    {"Login", "Capacity", &Settings::capacity, 1, 100'000'000},
    {"Login", "TokenSecret", &Settings::token_secret},
    {"World", "Bind", &Settings::world_bind},
    {"World", "Host", &Settings::world_host},
    {"World", "Port", &Settings::world_port, 1, 65535},
    {"Gate", "Bind", &Settings::gate_bind},
    {"Gate", "Port", &Settings::gate_port, 1, 65535},
    {"Gate", "Advertise", &Settings::gate_advertise},
    {"Gate", "MessagesPerSecond", &Settings::messages_per_second, 1, 100'000},
    {"Gate", "SendQueueKib", &Settings::send_queue_kib, 64, 1 << 20},
    {"Game", "Bind", &Settings::game_bind},
    {"Game", "Port", &Settings::game_port, 0, 65535},
    {"Game", "Host", &Settings::game_host},
    {"Game", "TickRate", &Settings::tick_rate, 1, 100},
    {"Game", "CharactersPerAccount", &Settings::characters_per_account, 1, 1000},
    {"Game", "ResumeSeconds", &Settings::resume_seconds, 0, 120},
    {"Game", "DrainSeconds", &Settings::drain_seconds, 0, 86400},
    {"Game", "StopSeconds", &Settings::stop_seconds, 1, 3600},
});

/// Puts one of a setting's choices into lower case.
Result<> check_text(const SettingInfo& info, std::string& text) {
  if (!info.choices.empty()) {
    absl::AsciiStrToLower(&text);
    const auto choices = split(info.choices, " ");
    if (std::ranges::contains(choices, text)) return {};
    return failure("{} is not one of {}", in_quotes(text), fmt::join(choices, ", "));
  }

  constexpr std::array secrets{&Settings::cluster_secret, &Settings::token_secret,
                               &Settings::gm_key};
  const bool is_secret =
      std::ranges::contains(secrets, std::get<std::string Settings::*>(info.member));
  if (is_secret && text.size() < shortest_secret) {
    return failure("must be at least {} characters long", shortest_secret);
  }
  return {};
}

/// A blank value leaves the setting as it was.
void apply(Settings& settings, const SettingInfo& info, std::string_view given,
           const std::string& place, Problems& problems) {
  std::string text(trim(given));
  if (text.empty()) return;

  if (const auto* member = std::get_if<std::string Settings::*>(&info.member)) {
    const auto checked = check_text(info, text);
    if (!checked) problems.error(place, "{} {}: {}", info.section, info.name, checked.error());
    settings.*(*member) = text;
    return;
  }

  const auto value = parse_value(text, Type::Int);
  const int64_t number = value ? std::get<int64_t>(*value) : info.min - 1;
  if (number < info.min || number > info.max) {
    problems.error(place, "{} {}: {} is not a whole number from {} to {}", info.section, info.name,
                   in_quotes(text), info.min, info.max);
    return;
  }
  settings.*std::get<int64_t Settings::*>(info.member) = number;
}

std::string list_of_sections() {
  std::set<std::string_view> sections;
  for (const SettingInfo& info : table) sections.insert(info.section);
  return fmt::format("one of <{}>", fmt::join(sections, ">, <"));
}

void apply_file(Settings& settings, const std::filesystem::path& path, Problems& problems) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  auto root = read_xml(path, path.string(), problems);
  if (!root) return;

  for (Tag& tag : root->children()) {
    if (std::ranges::none_of(table, [&](const auto& info) { return tag.is(info.section); })) {
      tag.refuse(list_of_sections());
      continue;
    }
    for (const SettingInfo& info : table) {
      if (!tag.is(info.section)) continue;
      apply(settings, info, tag.take_word(info.name), tag.place(), problems);
    }
    tag.refuse_other_attributes();
    tag.refuse_children();
  }
}

void apply_environment(Settings& settings, const Environment& environment, Problems& problems) {
  for (const auto& [variable, text] : environment) {
    const auto* info = std::ranges::find(table, variable, &SettingInfo::variable);
    if (info != table.end()) {
      apply(settings, *info, text, variable, problems);
      continue;
    }
    const bool is_near_miss = std::ranges::any_of(table, [&](const SettingInfo& known) {
      return variable.starts_with(SettingInfo{known.section}.variable() + '_');
    });
    if (is_near_miss) problems.error(variable, "there is no such setting");
  }
}

}  // namespace

Environment process_environment() {
  Environment environment;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return environment;
}

std::string SettingInfo::variable() const {
  std::string variable = "THRONG";
  for (const std::string_view part : {section, name}) {
    for (const char letter : part) {
      if (absl::ascii_isupper(letter)) variable += '_';
      variable += absl::ascii_toupper(letter);
    }
  }
  return variable;
}

std::span<const SettingInfo> setting_table() {
  return table;
}

Result<Settings> Settings::load(const std::filesystem::path& config_folder,
                                const std::filesystem::path& data_folder,
                                const Environment& environment) {
  Settings settings{.config_folder = config_folder, .data_folder = data_folder};
  Problems problems;
  apply_file(settings, config_folder / "cluster.xml", problems);
  apply_environment(settings, environment, problems);
  if (settings.tls_certificate.empty() != settings.tls_key.empty()) {
    problems.error({}, "Tls Certificate and Tls Key must be set together");
  }
  for (std::string* file :
       {&settings.tls_certificate, &settings.tls_key, &settings.mysql_authorities,
        &settings.mysql_password_file, &settings.redis_password_file}) {
    if (!file->empty()) *file = config_folder / *file;
  }
  if (settings.login_pages == "@sample") {
    settings.login_pages = shared_folder() / "web/play";
  } else if (!settings.login_pages.empty()) {
    settings.login_pages = config_folder / settings.login_pages;
    if (!std::filesystem::is_directory(settings.login_pages)) {
      problems.error({}, "Login Pages: {} is not a folder", settings.login_pages);
    }
  }
  settings.gm_pages = shared_folder() / "web/console";
  if (const auto address = settings.gate_address(); !address) {
    problems.error({}, "Gate Advertise: {}", address.error());
  }

  if (!problems.errors().empty()) return problems.as_failure();
  return settings;
}

std::string Settings::local_console_url() const {
  return (gm_uses_tls() ? "https://" : "http://") + to_string(local_address(gm_bind, gm_port));
}

Result<Address> Settings::gate_address() const {
  auto address = Address::parse(gate_advertise, static_cast<uint16_t>(gate_port));
  if (address && !is_loopback(address->host) && tls_certificate.empty()) {
    return failure("{} is not a loopback address, so it needs Tls Certificate and Tls Key",
                   address->host);
  }
  return address;
}

}  // namespace throng
