#pragma once

#include <optional>
#include <set>
#include <vector>

#include "throng/core/prefetch.hpp"
#include "throng/replication/survey.hpp"
#include "throng/scene/scene.hpp"

namespace throng {

/// What entered and left one view.
struct ViewChanges {
  struct Departure {
    uint32_t position;  ///< In the view as it was.
    uint32_t object;
  };

  std::vector<Departure> left;    ///< By rising position.
  std::vector<uint32_t> entered;  ///< Nearest first, and parents before their children.
};

/// The objects that one client can see, other than its own, in the order in which they entered.
/// An object enters inside the scene's radius and leaves outside radius plus margin, so pacing on
/// the edge sends nothing. Children are seen with their root.
///
/// It is exact at every tick, yet seldom recomputed: each refresh notes how near anything was to
/// an edge, and the view stands until the scene has moved enough to use that up.
class View {
 public:
  explicit View(const Object& viewer) : viewer_index_(viewer.index()), viewer_id_(viewer.id()) {}

  /// Replaces `changes` with what entered and left. Objects in `excluded` are not seen.
  void refresh(const std::multiset<ObjectId>& excluded, Survey& survey, ViewChanges& changes);

  /// For a change in `excluded`.
  void invalidate() { revision_ = 0; }

  /// Keeps only that many of the nearest objects without a parent.
  void set_limit(std::optional<uint32_t> limit) {
    limit_ = limit;
    invalidate();
  }

  void prefetch() const {
    throng::prefetch(members_.data(), std::min<size_t>(members_.size(), 64) * sizeof(uint32_t));
  }

  const std::vector<uint32_t>& members() const { return members_; }

 private:
  struct Scan;

  bool is_current(const Survey::Eye& eye) const;
  void survey_scene(const Survey::Eye& eye, Scan& scan);

  uint32_t viewer_index_;
  ObjectId viewer_id_;
  std::vector<uint32_t> members_;  ///< Each an Object::index.
  std::optional<uint32_t> limit_;
  uint64_t revision_ = 0;
  double good_until_drift_ = 0;
};

}  // namespace throng
