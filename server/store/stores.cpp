#include "throng/store/stores.hpp"

#include "throng/store/mysql_driver.hpp"
#include "throng/store/redis_cache.hpp"
#include "throng/store/sql_cache.hpp"
#include "throng/store/sqlite_driver.hpp"

namespace throng {

Result<Stores> Stores::from(const Settings& settings) {
  const auto file = settings.data_folder / "throng.sqlite";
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
    const bool is_called_for =
        !is_loopback(url->address.host) || !settings.mysql_authorities.empty();
    const MysqlTls tls{settings.mysql_tls == "auto" ? is_called_for : settings.mysql_tls == "on",
                       settings.mysql_authorities};
    stores.sql = [url = *url, tls] { return open_mysql(url, tls); };
  }

  if (!settings.redis_url.empty()) {
    const auto url = StoreUrl::parse(settings.redis_url, "redis", 6379);
    if (!url) return failure("Store Redis: {}; write redis://[:PASSWORD@]HOST:PORT", url.error());
    stores.cache = [url = *url] { return open_redis(url); };
  }
  return stores;
}

}  // namespace throng
