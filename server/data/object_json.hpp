#pragma once

#include <string>
#include <string_view>

#include "throng/core/objects.hpp"

namespace throng {

/// The object with every property, every record and every child, whatever their flags.
std::string to_json(const Object& object);

/// Whether objects read from JSON take the ids written there, or are copies with new ones.
enum class Ids : uint8_t { Keep, Fresh };

/// Makes the object that `to_json` described. Values are checked, and observers are not called.
/// On failure nothing is left behind.
Result<Handle> from_json(Objects& objects, std::string_view text, Ids ids = Ids::Fresh);

}  // namespace throng
