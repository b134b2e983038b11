#pragma once

#include <array>

#include "throng/core/class.hpp"

namespace throng {

class EndlessCycle : public Error {
 public:
  using Error::Error;
};

/// Follows observers that set what other observers watch, and ends a cycle with an Error that
/// names it. The first few levels are only counted, which keeps the usual case cheap.
class Cascade {
 public:
  /// Lasts while the observers of one change run.
  class Level {
   public:
    explicit Level(Cascade& cascade) : cascade_(cascade), depth_(cascade.depth_++) {}
    Level(const Level&) = delete;
    ~Level() { cascade_.depth_ = depth_; }

   private:
    Cascade& cascade_;
    uint32_t depth_;
  };

  bool at_rest() const { return depth_ == 0; }

  /// Whether the next Level may do without `note`.
  bool is_shallow() const { return depth_ < shallow; }

  /// Says what the next Level is for. Throws if that would be too deep.
  void note(const Class& type, uint32_t member) {
    if (depth_ == deepest) throw_cycle();
    steps_[depth_] = {&type, member};
  }

 private:
  static constexpr uint32_t shallow = 8;
  static constexpr uint32_t deepest = 64;

  [[noreturn]] void throw_cycle() const;

  uint32_t depth_ = 0;
  std::array<std::pair<const Class*, uint32_t>, deepest> steps_{};
};

}  // namespace throng
