#include "throng/core/handles.hpp"

#include <map>
#include <mutex>

namespace throng {

Key key_for(std::string_view name, std::optional<Type> type) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::optional<Type>>, Key> keys;

  const std::scoped_lock lock(mutex);
  return keys.try_emplace({std::string(name), type}, static_cast<Key>(keys.size())).first->second;
}

}  // namespace throng
