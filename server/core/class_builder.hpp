#pragma once

#include <memory>

#include "throng/core/class.hpp"
#include "throng/core/problems.hpp"

namespace throng {

/// Merges `spec` with what its parent has, and checks every member. A member with a mistake is
/// reported and stands in unconstrained, so that it causes no further errors.
std::unique_ptr<Class> build_class(const ClassSpec& spec, const Class* parent,
                                   const Registry& registry, Problems& problems);

/// Reports a name that could not be used in code or as a key in the database.
void check_name(std::string_view noun, const std::string& name, const std::string& place,
                Problems& problems);

}  // namespace throng
