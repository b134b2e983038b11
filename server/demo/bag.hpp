#pragma once

#include "throng/rules/game.hpp"

namespace demo {

/// Returns how many the bag then holds. Refuses if there is no room.
int64_t put_in_bag(throng::Object& player, const std::string& item, int64_t count);

/// Refuses if the bag holds too few.
void take_from_bag(throng::Object& player, const std::string& item, int64_t count);

}  // namespace demo
