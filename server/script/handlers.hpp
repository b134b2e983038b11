#pragma once

#include "throng/rules/gm_commands.hpp"
#include "throng/script/edition.hpp"

/// A script's functions, in the forms in which a Game takes them. The edition must outlive them.
namespace throng::script {

Subscription observe(Game& game, Edition& edition, const Definitions::Watch& watch);
Game::RawHandler message_handler(Edition& edition, const std::string& type,
                                 const Definitions::Handler& handler);
GmCommands::Handler command_handler(Edition& edition, Ref function);

}  // namespace throng::script
