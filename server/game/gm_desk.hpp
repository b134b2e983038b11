#pragma once

#include "throng/rules/gm_commands.hpp"
#include "throng/runtime/peers.hpp"
#include "throng/store/keeper.hpp"

namespace throng {

/// Carries out the console commands that world sends this game, and notes what each changed. An
/// answer about a stored object waits for the commit, so an operator is shown nothing that a crash
/// could take back.
class GmDesk {
 public:
  GmDesk(Peers& peers, Keeper& keeper, Game& game) : peers_(peers), keeper_(keeper), game_(game) {}

  /// Tells world of the commands, and of the words that complete their arguments.
  void announce();

  void take(const wire::GmOrder& order);

 private:
  /// Runs inside a transaction.
  void carry_out(const wire::GmOrder& order, Object* object, Scene* scene);
  void answer(const wire::GmOrder& order, wire::GmAnswer::Outcome outcome, const std::string& text,
              const std::string& changes = {});

  Peers& peers_;
  Keeper& keeper_;
  Game& game_;
};

}  // namespace throng
