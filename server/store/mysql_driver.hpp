#pragma once

#include <memory>

#include "throng/store/sql.hpp"
#include "throng/store/url.hpp"

namespace throng {

/// For MySQL and MariaDB. It refuses a server that does not flush each commit to disk.
std::unique_ptr<Sql> open_mysql(const StoreUrl& url);

}  // namespace throng
