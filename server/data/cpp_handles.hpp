#pragma once

#include <string>

#include "throng/core/registry.hpp"

namespace throng {

/// A C++ header with a struct of typed handles for each class: `Player::Level`, `Player::Bag`,
/// `Player::Bag.Count`. A name that C++ cannot use there gets a trailing underscore.
std::string generate_cpp_handles(const Registry& registry);

}  // namespace throng
