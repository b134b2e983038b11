#pragma once

#include "throng/store/migration_plan.hpp"

namespace throng {

enum class RefitMode : uint8_t {
  Look,     ///< Writes nothing.
  Rewrite,  ///< Renames, and deletes whatever does not fit. Call it in a transaction.
};

/// Goes through the stored values that a plan names, a page of objects at a time. Returns a line
/// for each member that has values which do not fit, with their number and one example.
std::vector<std::string> refit_stored(Sql& sql, const Registry& registry, const MigrationPlan& plan,
                                      RefitMode mode);

}  // namespace throng
