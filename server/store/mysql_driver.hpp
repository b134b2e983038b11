#pragma once

#include <memory>

#include "throng/store/sql.hpp"
#include "throng/store/url.hpp"

namespace throng {

struct MysqlTls {
  bool required = false;
  std::string authorities;  ///< A PEM file. Without it, the server's certificate is not checked.
};

/// For MySQL and MariaDB. It refuses a server that does not flush each commit to disk.
std::unique_ptr<Sql> open_mysql(const StoreUrl& url, const MysqlTls& tls = {});

}  // namespace throng
