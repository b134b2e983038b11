#pragma once

#include "throng/rules/game.hpp"

/// Blows between things that include Fighting.xml.
namespace demo {

bool is_alive(const throng::Object& fighter);
bool is_in_reach(const throng::Object& attacker, const throng::Object& victim);

/// Whether its cooldown is over.
bool is_ready(const throng::Game& game, const throng::Object& attacker);

void strike(throng::Game& game, throng::Object& attacker, throng::Object& victim);

void install_combat(throng::Game& game);

}  // namespace demo
