#pragma once

#include <span>
#include <vector>

#include "throng/core/objects.hpp"
#include "throng/replication/encoder.hpp"
#include "throng/scene/scenes.hpp"

namespace throng {

/// The working memory that all views share. Refreshing views looks at each object many times in
/// a tick, so what that needs is gathered into one small array and the objects stay untouched.
class Survey {
 public:
  /// What holds for one root, whoever is looking, until something disturbs its tree.
  struct Summary {
    uint32_t mark = 0;
    uint32_t first_descendant = 0;
    uint32_t descendants : 29 = 0;
    bool is_known : 1 = false;
    bool is_public : 1 = false;
    bool is_simple : 1 = false;  ///< Nothing in its tree is hidden from anyone, or has just moved.
  };

  /// Where a viewer looks from.
  struct Eye {
    const Scene* scene = nullptr;
    Vector3 position;
    bool is_known = false;
    bool active = false;
  };

  struct Candidate {
    float distance_squared;
    uint32_t object;
  };

  Survey(const Scenes& scenes, const Encoder& encoder)
      : scenes_(scenes), objects_(scenes.objects()), encoder_(encoder) {}

  void begin_tick();

  /// Call for each object that changed, after `begin_tick`.
  void on_changed(const Object& object);

  const Eye& eye(uint32_t viewer) {
    if (!eyes_[viewer].is_known) locate(viewer);
    return eyes_[viewer];
  }

  /// Starts on one view, which had these members.
  void begin_view(const std::vector<uint32_t>& members);
  bool was_member(uint32_t object) const { return summaries_[object].mark == was_member_; }
  void keep(uint32_t object) { summaries_[object].mark = was_member_ + 1; }
  bool is_kept(uint32_t object) const { return summaries_[object].mark == was_member_ + 1; }

  /// Good until the next call.
  std::span<Candidate> roots_near(const Grid& grid, Vector3 centre, float radius);

  const Summary& summary(uint32_t root) {
    if (!summaries_[root].is_known) summarise(root);
    return summaries_[root];
  }

  /// Those that are shown, parents first.
  std::span<const uint32_t> descendants(const Summary& root) const {
    return {descendants_.data() + root.first_descendant, root.descendants};
  }

  const Object& object(uint32_t index) const { return *objects_.at(index); }

  /// Whether it is active and has something Public.
  bool is_shown(const Object& object) const;

 private:
  void forget(uint32_t index);
  void summarise(uint32_t root);
  void locate(uint32_t viewer);

  /// Returns whether all of it is simple.
  bool list_descendants(const Object& object);

  const Scenes& scenes_;
  const Objects& objects_;
  const Encoder& encoder_;
  std::vector<Summary> summaries_;  ///< By Object::index, as are the eyes.
  std::vector<Eye> eyes_;
  std::vector<uint32_t> descendants_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> summarised_under_;  ///< The root whose list last named each object.
  std::vector<uint32_t> disturbed_;
  uint32_t was_member_ = 0;
};

}  // namespace throng
