#include "throng/replication/view.hpp"

namespace throng {

/// One refresh of one view.
struct View::Scan {
  /// An object that has another parent now leaves and enters again, to tell the client so.
  bool was_member(uint32_t object, const Survey::Summary& root) const {
    return survey.was_member(object) && (root.is_simple || !survey.object(object).restructured());
  }

  bool can_see(uint32_t object, const Survey::Summary& root) const {
    if (object == viewer_index || !root.is_public) return false;
    return (root.is_simple && excluded.empty()) || can_see(survey.object(object));
  }

  bool can_see(const Object& object) const {
    return survey.is_shown(object) && !object.node().hidden_from(viewer_id) &&
           !excluded.contains(object.id());
  }

  void see(uint32_t object, bool stays) {
    if (stays) {
      survey.keep(object);
    } else {
      changes.entered.push_back(object);
    }
  }

  void see_tree(uint32_t object, const Survey::Summary& root, bool stays) {
    if (!root.is_simple || !excluded.empty()) return see_carefully(survey.object(object), stays);

    see(object, stays);
    for (const uint32_t below : survey.descendants(root))
      see(below, stays && survey.was_member(below));
  }

  void see_carefully(const Object& object, bool stays) {
    see(object.index(), stays);
    for (const Object* child : object.children()) {
      if (!can_see(*child)) continue;
      see_carefully(*child, stays && survey.was_member(child->index()) && !child->restructured());
    }
  }

  /// Members count as nearer than they are, so that those at the cut do not come and go.
  std::span<Survey::Candidate> nearest(std::span<Survey::Candidate> roots, size_t count) const {
    const auto unseen = std::ranges::remove_if(roots, [&](const Survey::Candidate& root) {
      return !can_see(root.object, survey.summary(root.object));
    });
    roots = roots.first(roots.size() - unseen.size());
    if (roots.size() <= count) return roots;

    std::ranges::nth_element(roots, roots.begin() + static_cast<ptrdiff_t>(count), {},
                             [&](const Survey::Candidate& root) {
                               const bool stays = survey.was_member(root.object);
                               return std::pair(root.distance_squared * (stays ? 0.8F : 1), !stays);
                             });
    return roots.first(count);
  }

  uint32_t viewer_index;
  ObjectId viewer_id;
  const std::multiset<ObjectId>& excluded;
  Survey& survey;
  ViewChanges& changes;
};

bool View::is_current(const Survey::Eye& eye) const {
  // An inactive viewer is not in the grid, so its own movement does not count as drift.
  return eye.active && eye.scene->revision() == revision_ &&
         eye.scene->drift() <= good_until_drift_;
}

void View::refresh(const std::multiset<ObjectId>& excluded, Survey& survey, ViewChanges& changes) {
  changes.left.clear();
  changes.entered.clear();
  const Survey::Eye& eye = survey.eye(viewer_index_);
  if (is_current(eye)) return;

  survey.begin_view(members_);
  Scan scan{viewer_index_, viewer_id_, excluded, survey, changes};
  if (eye.scene) survey_scene(eye, scan);

  size_t kept = 0;
  for (uint32_t position = 0; position < members_.size(); ++position) {
    const uint32_t member = members_[position];
    if (survey.is_kept(member)) {
      members_[kept++] = member;
    } else {
      changes.left.push_back({position, member});
    }
  }
  members_.resize(kept);
  members_.insert(members_.end(), changes.entered.begin(), changes.entered.end());
}

void View::survey_scene(const Survey::Eye& eye, Scan& scan) {
  const Scene& scene = *eye.scene;
  const float inner = scene.shape().view_radius;
  const float outer = inner + scene.shape().view_margin;

  float farthest_seen = 0;
  float nearest_unseen = outer * outer;
  auto roots = scan.survey.roots_near(scene.grid(), eye.position, outer);
  if (limit_) roots = scan.nearest(roots, *limit_);

  size_t entrants = 0;
  for (const auto [squared, object] : roots) {
    const Survey::Summary& root = scan.survey.summary(object);
    if (!scan.can_see(object, root)) continue;

    if (scan.was_member(object, root)) {
      scan.see_tree(object, root, true);
    } else if (squared <= inner * inner) {
      roots[entrants++] = {squared, object};
    } else {
      nearest_unseen = std::min(nearest_unseen, squared);
      continue;
    }
    farthest_seen = std::max(farthest_seen, squared);
  }

  std::ranges::sort(roots.first(entrants), {}, &Survey::Candidate::distance_squared);
  for (const auto& [squared, object] : roots.first(entrants)) {
    scan.see_tree(object, scan.survey.summary(object), false);
  }

  // Both ends of a distance may move, and some slack is given up to rounding.
  const float slack =
      limit_ ? 0 : std::min(outer - std::sqrt(farthest_seen), std::sqrt(nearest_unseen) - inner);
  revision_ = scene.revision();
  good_until_drift_ = scene.drift() + std::max(0.0F, (slack / 2) - (outer * 1e-4F));
}

}  // namespace throng
