#pragma once

#include "throng/store/shape.hpp"

namespace throng {

/// A member whose stored values have to be read: to see that they still fit, or to rename them.
struct Refit {
  std::string stored_name;
  std::vector<const Field*> renamed_columns;
};

/// What some classes would do to a database of some shape. Making it reads no data.
struct MigrationPlan {
  static MigrationPlan between(const Shape& known, const Registry& registry);

  std::string fingerprint;
  std::vector<std::string> effects;
  std::vector<std::string> refusals;
  std::vector<std::string> cache_losses;  ///< Possible ones: the cache cannot be searched.
  std::vector<std::string> renames;  ///< Those that rewrite data, which no other game may be using.
  std::vector<std::string> dropped_classes;
  std::map<std::string, std::map<uint32_t, Refit>> refits;  ///< By class, and then by member.

  Shape if_alone;   ///< The shape afterwards, if no game with other classes is running.
  Shape if_shared;  ///< Otherwise. It covers what those may yet write.
};

}  // namespace throng
