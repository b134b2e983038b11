#include "throng/game/rules.hpp"

#include "classes.hpp"
#include "lanterns.pb.h"

const throng::RuleSet rules("lanterns", [](throng::Game& game) {
  game.handle<lanterns::Light>([](throng::Object& keeper, const lanterns::Light& /*request*/) {
    keeper.add(classes::Keeper::Lanterns, 3);
  });
});
