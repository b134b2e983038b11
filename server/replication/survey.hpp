#pragma once

#include <span>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "throng/core/objects.hpp"
#include "throng/replication/encoder.hpp"
#include "throng/scene/scenes.hpp"

namespace throng {

/// The working memory that all views share. Refreshing views looks at each object many times in
/// a tick, so what that needs is gathered into one small array and the objects stay untouched.
class Survey {
 public:
  /// What a refresh looks at.
  enum class Scope : uint8_t {
    Stirred,  ///< The trees in which this tick has disturbed something.
    All,
  };

  /// What holds for one root, whoever is looking, until something disturbs its tree.
  struct Summary {
    uint32_t mark = 0;
    uint32_t first_descendant = 0;
    uint32_t descendants : 28 = 0;
    bool is_known : 1 = false;
    bool is_public : 1 = false;
    bool is_simple : 1 = false;  ///< Nothing in its tree is hidden from anyone, or has just moved.
    bool is_plain : 1 = false;   ///< It is all of the above, and has no descendants.
  };

  struct Candidate {
    float distance_squared;
    uint32_t object;
  };

  struct Kept {
    size_t count = 0;
    float farthest_squared = 0;
  };

  Survey(const Scenes& scenes, const Encoder& encoder)
      : scenes_(scenes), objects_(scenes.objects()), encoder_(encoder) {}

  void begin_tick();
  uint64_t tick() const { return tick_; }

  bool is_stirred(uint32_t object) const { return is_stirred_[object] != 0; }

  /// Starts on one view, which had these members. Returns how many are in scope, and only those
  /// count for `was_member`, until they are kept.
  size_t begin_view(const std::vector<uint32_t>& members, Scope scope);
  bool was_member(uint32_t object) const { return summaries_[object].mark == mark_; }
  void keep(uint32_t object) { summaries_[object].mark = 0; }

  /// Good until the next call.
  std::span<Candidate> roots_near(const Scene& scene, Vector3 centre, float radius, Scope scope);

  /// Keeps those of `roots` that were members, have no children and are hidden from nobody, and
  /// takes them out of `roots`. That settles most of a view, without a branch.
  Kept keep_plain_members(std::span<Candidate>& roots);

  /// The roots of the scene that are stirred.
  std::span<const Grid::Entry> stirred_in(const Scene& scene) const;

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
  void stir_tree_of(Object& disturbed);
  void summarise(uint32_t root);

  /// Returns whether all of it is simple.
  bool list_descendants(const Object& object);

  const Scenes& scenes_;
  const Objects& objects_;
  const Encoder& encoder_;
  uint64_t tick_ = 0;
  uint32_t mark_ = 0;

  // These three go by Object::index.
  std::vector<Summary> summaries_;
  std::vector<uint32_t> summarised_under_;  ///< The root whose list last named each object.
  std::vector<uint8_t> is_stirred_;

  std::vector<uint32_t> descendants_;
  std::vector<Candidate> candidates_;
  std::vector<uint32_t> stirred_;
  absl::flat_hash_map<const Scene*, std::vector<Grid::Entry>> stirred_roots_;
};

}  // namespace throng
