#pragma once

#include "throng/scene/scenes.hpp"

#include "support/kennel.hpp"

namespace throng::test {

/// Writes each call to a shared diary, and runs whatever it is given on update.
struct Probe : Component {
  Probe(std::string& diary, char mark) : diary(diary), mark(mark) {}

  void init() override { diary += fmt::format("+{}", mark); }
  void clear() override { diary += fmt::format("-{}", mark); }
  void update(Seconds /*elapsed*/) override {
    diary += mark;
    if (action) action();
  }

  std::string& diary;
  char mark;
  std::function<void()> action;
};

struct Cave : Scene {
  explicit Cave(std::string& diary) : diary(diary) {}

  void init() override { diary += fmt::format("init{} ", size()); }
  void update(Seconds /*elapsed*/) override { diary += "update "; }
  void clear() override { diary += fmt::format("clear{} ", size()); }

  std::string& diary;
};

struct Stagehand : Kennel {
  using Kennel::Kennel;

  /// Returns the diary since the last tick.
  std::string tick() {
    timers.advance(timers.now() + 50ms);
    scenes.update(50ms);
    scenes.end_tick();
    objects.end_tick();
    return std::exchange(diary, {});
  }

  Probe& probe(Object& object, char mark) { return object.node().add<Probe>(diary, mark); }

  std::string diary;
  std::string failures;
  Guard guard{[this](const std::string& text) { failures += text; }};
  Timers timers{Time(), guard};
  Scenes scenes{objects, timers, guard};
  Scene& yard = scenes.host("Yard", {});
};

}  // namespace throng::test
