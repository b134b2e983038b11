#pragma once

#include <optional>
#include <set>
#include <vector>

#include "throng/core/prefetch.hpp"
#include "throng/replication/survey.hpp"
#include "throng/scene/scene.hpp"

namespace throng {

/// What entered and left one view, each by its Object::index.
struct ViewChanges {
  std::vector<uint32_t> left;
  std::vector<uint32_t> entered;  ///< Nearest first, and parents before their children.
};

/// The objects that one client can see, other than its own. An object enters inside the scene's
/// radius and leaves outside radius plus margin, so pacing on the edge sends nothing. Children are
/// seen with their root.
///
/// A spawn, a removal or a jump shows in the same tick, and only that object is measured again.
/// Walking shows at the view's next turn. Even then the view stands, until the scene has moved
/// enough to carry something across an edge.
class View {
 public:
  static constexpr uint32_t ticks_between_turns = 4;

  /// Views with consecutive numbers have their turns in consecutive ticks.
  View(Object& viewer, uint32_t number)
      : viewer_(viewer), viewer_index_(viewer.index()), number_(number) {}

  /// Replaces `changes` with what entered and left. Objects in `excluded` are not seen.
  void refresh(const std::multiset<ObjectId>& excluded, Survey& survey, ViewChanges& changes);

  /// For a change in `excluded`.
  void invalidate() { scene_ = nullptr; }

  /// Keeps only that many of the nearest objects without a parent.
  void set_limit(std::optional<uint32_t> limit) {
    limit_ = limit;
    invalidate();
  }

  void prefetch(const Survey& survey) const;

  const std::vector<uint32_t>& members() const { return members_; }

 private:
  struct Scan;

  std::optional<Survey::Scope> outdated(const Survey& survey) const;
  void survey_scene(const Scene& scene, Survey::Scope scope, Scan& scan);
  void remove_unkept(const Survey& survey, ViewChanges& changes);

  Object& viewer_;
  uint32_t viewer_index_;
  uint32_t number_;
  std::vector<uint32_t> members_;  ///< Each an Object::index.
  std::optional<uint32_t> limit_;
  const Scene* scene_ = nullptr;  ///< Null if the next refresh must look at everything.
  uint64_t revision_ = 0;
  double good_until_drift_ = 0;
};

}  // namespace throng
