#include "throng/replication/view.hpp"

#include <span>

#include "throng/core/objects.hpp"

namespace throng {

void View::Survey::begin(size_t object_count) {
  if (kept_ > std::numeric_limits<uint32_t>::max() - 2) {
    marks_.clear();
    kept_ = 0;
  }
  marks_.resize(object_count);
  candidates_.resize(object_count + 1);
  was_member_ = kept_ + 1;
  kept_ = was_member_ + 1;
}

/// One refresh of one view.
struct View::Scan {
  bool can_see(const Object& object) const {
    const Node* node = object.find_node();
    return &object != &viewer && node && node->active() && !node->hidden_from(viewer.id()) &&
           survey.encoder_.wire_class(object).is_public &&
           (excluded.empty() || !excluded.contains(object.id()));
  }

  /// An object that has another parent now leaves and enters again, to tell the client so.
  bool was_member(const Object& object) const {
    return survey.marks_[object.index()] == survey.was_member_ && !object.restructured();
  }

  void see(const Object& object, bool parent_stays) {
    const bool stays = parent_stays && was_member(object);
    if (stays) {
      survey.marks_[object.index()] = survey.kept_;
    } else {
      changes.entered.push_back(object.index());
    }
    for (const Object* child : object.children()) {
      if (can_see(*child)) see(*child, stays);
    }
  }

  /// The roots within `radius`. There is no branch on distance, which could not be predicted.
  std::span<const Survey::Candidate> gather(const Grid& grid, Vector3 eye, float radius) const {
    Survey::Candidate* next = survey.candidates_.data();
    grid.each_cell_near(eye, radius, [&](const std::vector<Grid::Entry>& entries) {
      for (const Grid::Entry& entry : entries) {
        const float east = entry.x - eye.x;
        const float north = entry.z - eye.z;
        const float squared = (east * east) + (north * north);
        *next = {squared, entry.object};
        next += squared <= radius * radius ? 1 : 0;
      }
    });
    return {survey.candidates_.data(), next};
  }

  const Object& viewer;
  const std::multiset<ObjectId>& excluded;
  Survey& survey;
  ViewChanges& changes;
};

bool View::is_current(const Object& viewer) const {
  // An inactive viewer is not in the grid, so its own movement does not count as drift.
  const Node* eye = viewer.find_node();
  return eye && eye->active() && eye->scene().revision() == revision_ &&
         eye->scene().drift() <= good_until_drift_;
}

void View::refresh(const Object& viewer, const std::multiset<ObjectId>& excluded, Survey& survey,
                   ViewChanges& changes) {
  changes.left.clear();
  changes.entered.clear();
  survey.begin(viewer.objects().index_limit());
  for (const uint32_t member : members_) survey.marks_[member] = survey.was_member_;

  Scan scan{viewer, excluded, survey, changes};
  if (const Node* eye = viewer.find_node()) survey_scene(*eye, scan);

  size_t kept = 0;
  for (uint32_t position = 0; position < members_.size(); ++position) {
    const uint32_t member = members_[position];
    if (survey.marks_[member] == survey.kept_) {
      members_[kept++] = member;
    } else {
      changes.left.push_back({position, member});
    }
  }
  members_.resize(kept);
  members_.insert(members_.end(), changes.entered.begin(), changes.entered.end());
}

void View::survey_scene(const Node& eye, Scan& scan) {
  const Scene& scene = eye.scene();
  const float inner = scene.shape().view_radius;
  const float outer = inner + scene.shape().view_margin;

  float farthest_seen = 0;
  float nearest_unseen = outer * outer;
  for (const auto& [squared, object] :
       scan.gather(scene.grid(), eye.transform().position(), outer)) {
    if (!scan.can_see(*object)) continue;

    if (squared <= inner * inner || scan.was_member(*object)) {
      farthest_seen = std::max(farthest_seen, squared);
      scan.see(*object, true);
    } else {
      nearest_unseen = std::min(nearest_unseen, squared);
    }
  }

  // Both ends of a distance may move, and some slack is given up to rounding.
  const float slack = std::min(outer - std::sqrt(farthest_seen), std::sqrt(nearest_unseen) - inner);
  revision_ = scene.revision();
  good_until_drift_ = scene.drift() + std::max(0.0F, (slack / 2) - (outer * 1e-4F));
}

}  // namespace throng
