#pragma once

#include <set>
#include <vector>

#include "throng/replication/encoder.hpp"
#include "throng/scene/scene.hpp"

namespace throng {

/// What entered and left one view.
struct ViewChanges {
  struct Departure {
    uint32_t position;  ///< In the view as it was.
    uint32_t object;
  };

  std::vector<Departure> left;    ///< By rising position.
  std::vector<uint32_t> entered;  ///< Parents before their children.
};

/// The objects that one client can see, other than its own, in the order in which they entered.
/// An object enters inside the scene's radius and leaves outside radius plus margin, so pacing on
/// the edge sends nothing. Children are seen with their root.
///
/// It is exact at every tick, yet seldom recomputed: each refresh notes how near anything was to
/// an edge, and the view stands until the scene has moved enough to use that up.
class View {
 public:
  /// Working memory, which all views share.
  class Survey {
   public:
    explicit Survey(const Encoder& encoder) : encoder_(encoder) {}

   private:
    friend class View;

    struct Candidate {
      float distance_squared;
      const Object* object;
    };

    void begin(size_t object_count);

    const Encoder& encoder_;
    std::vector<uint32_t> marks_;  ///< By Object::index: `was_member_`, `kept_`, or older.
    uint32_t was_member_ = 0;
    uint32_t kept_ = 0;
    std::vector<Candidate> candidates_;
  };

  bool is_current(const Object& viewer) const;
  void invalidate() { revision_ = 0; }

  /// Replaces `changes` with what entered and left. Objects in `excluded` are not seen.
  void refresh(const Object& viewer, const std::multiset<ObjectId>& excluded, Survey& survey,
               ViewChanges& changes);

  const std::vector<uint32_t>& members() const { return members_; }

 private:
  struct Scan;

  void survey_scene(const Node& eye, Scan& scan);

  std::vector<uint32_t> members_;  ///< Each an Object::index.
  uint64_t revision_ = 0;
  double good_until_drift_ = 0;
};

}  // namespace throng
