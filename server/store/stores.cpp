#include "throng/store/stores.hpp"

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"
#include "throng/store/mysql_driver.hpp"
#include "throng/store/redis_cache.hpp"
#include "throng/store/sql_cache.hpp"
#include "throng/store/sqlite_driver.hpp"

namespace throng {
namespace {

Result<> read_password(StoreUrl& url, const std::string& file) {
  if (file.empty()) return {};
  if (!url.password.empty()) return failure("the URL has a password too");
  const auto text = read_text_file(file);
  if (!text) return failure("{} {}", file, text.error());
  url.password = trim(*text);
  return {};
}

}  // namespace

Result<Stores> Stores::from(const Settings& settings) {
  const auto file = settings.sqlite_file();
  if (settings.mysql_url.empty() || settings.redis_url.empty()) {
    std::error_code opening_reports_it;
    std::filesystem::create_directories(settings.data_folder, opening_reports_it);
  }
  Stores stores{.sql = [file] { return open_sqlite(file); },
                .cache = [file] { return open_sql_cache(open_sqlite(file)); }};

  if (!settings.mysql_url.empty()) {
    auto url = StoreUrl::parse(settings.mysql_url, "mysql", 3306);
    if (url && (url->user.empty() || url->path.empty())) {
      url = failure("the URL needs a user and a database");
    }
    if (!url) {
      return failure("Store Mysql: {}; write mysql://USER[:PASSWORD]@HOST:PORT/DATABASE",
                     url.error());
    }
    if (const auto read = read_password(*url, settings.mysql_password_file); !read) {
      return failure("Store MysqlPasswordFile: {}", read.error());
    }
    const bool is_called_for =
        !is_loopback(url->address.host) || !settings.mysql_authorities.empty();
    const MysqlTls tls{settings.mysql_tls == "auto" ? is_called_for : settings.mysql_tls == "on",
                       settings.mysql_authorities};
    stores.sql = [url = *url, tls] { return open_mysql(url, tls); };
  }

  if (!settings.redis_url.empty()) {
    auto url = StoreUrl::parse(settings.redis_url, "redis", 6379);
    if (!url) return failure("Store Redis: {}; write redis://[:PASSWORD@]HOST:PORT", url.error());
    if (const auto read = read_password(*url, settings.redis_password_file); !read) {
      return failure("Store RedisPasswordFile: {}", read.error());
    }
    stores.cache = [url = *url] { return open_redis(url); };
  }
  return stores;
}

}  // namespace throng
