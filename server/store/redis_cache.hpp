#pragma once

#include <memory>

#include "throng/store/cache.hpp"
#include "throng/store/url.hpp"

namespace throng {

/// A Cache in Redis: one hash for each entry. The process must ignore SIGPIPE.
std::unique_ptr<Cache> open_redis(const StoreUrl& url);

}  // namespace throng
