#pragma once

#include <array>

#include "throng/core/handles.hpp"

/// The game that the simulator plays. Every way to move wealth is in it, and no way to make any
/// but a character's birth. Each stored change of an object also raises its Deeds.
namespace throng::sim::bank_game {

inline const Property<int64_t> gold({}, "Gold");
inline const Property<int64_t> deeds({}, "Deeds");

inline constexpr int64_t gold_at_birth = 100;
inline constexpr int64_t gems_at_birth = 2;
inline constexpr std::array scenes{"Town", "Field", "Shore"};
inline constexpr std::array guilds{"Masons", "Weavers"};

}  // namespace throng::sim::bank_game
