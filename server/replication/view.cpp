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
    return survey.is_shown(object) && !object.node().hidden_from(viewer.id()) &&
           !excluded.contains(object.id());
  }

  [[gnu::always_inline]] void see(uint32_t object, bool stays) {
    if (stays) {
      survey.keep(object);
      ++kept;
    } else {
      changes.entered.push_back(object);
    }
  }

  [[gnu::always_inline]] void see_tree(uint32_t object, const Survey::Summary& root, bool stays) {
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

  const Object& viewer;
  uint32_t viewer_index;
  const std::multiset<ObjectId>& excluded;
  Survey& survey;
  ViewChanges& changes;
  size_t kept = 0;
};

/// How much of the view must be looked at again in this tick, if any.
std::optional<Survey::Scope> View::outdated(const Survey& survey) const {
  if (!scene_ || survey.is_stirred(viewer_index_)) return Survey::Scope::All;

  const bool has_turn = (survey.tick() + number_) % ticks_between_turns == 0;
  if (has_turn && scene_->drift() > good_until_drift_) {
    // In a room or an arena that nothing has ever strayed from, all stay in sight.
    const bool is_small = scene_->grid().span() < 0.999F * scene_->shape().view_radius;
    if (limit_ || !is_small) return Survey::Scope::All;
  }
  if (scene_->revision() == revision_) return std::nullopt;

  // The stirred roots are one list for the whole scene, so when it is long the grid is quicker.
  const bool are_few = survey.stirred_in(*scene_).size() <= 64 + (8 * members_.size());
  return are_few && !limit_ ? Survey::Scope::Stirred : Survey::Scope::All;
}

void View::prefetch(const Survey& survey) const {
  if (!outdated(survey)) return;
  throng::prefetch(&viewer_);
  throng::prefetch(members_.data(), std::min<size_t>(members_.size(), 64) * sizeof(uint32_t));
}

void View::refresh(const std::multiset<ObjectId>& excluded, Survey& survey, ViewChanges& changes) {
  changes.left.clear();
  changes.entered.clear();
  const auto scope = outdated(survey);
  if (!scope) return;

  const size_t in_doubt = survey.begin_view(members_, *scope);
  Scan scan{viewer_, viewer_index_, excluded, survey, changes};
  if (*scope == Survey::Scope::Stirred) {
    survey_scene(*scene_, *scope, scan);
  } else {
    const Node* node = viewer_.find_node();
    if (node) survey_scene(node->scene(), *scope, scan);
    // An inactive viewer is not in the grid, so nothing would tell of its own movement.
    scene_ = node && node->active() ? &node->scene() : nullptr;
  }

  if (scan.kept < in_doubt) remove_unkept(survey, changes);
  members_.append_range(changes.entered);
}

void View::remove_unkept(const Survey& survey, ViewChanges& changes) {
  std::erase_if(members_, [&](uint32_t member) {
    if (survey.was_member(member)) changes.left.push_back(member);
    return survey.was_member(member);
  });
}

void View::survey_scene(const Scene& scene, Survey::Scope scope, Scan& scan) {
  const float inner = scene.shape().view_radius;
  const float outer = inner + scene.shape().view_margin;

  auto roots = scan.survey.roots_near(scene, Transform(viewer_).position(), outer, scope);
  const bool none_is_farther = roots.size() == scene.grid().size();
  float nearest_unseen = none_is_farther ? INFINITY : outer * outer;
  if (limit_) roots = scan.nearest(roots, *limit_);

  const auto plain = scan.excluded.empty() ? scan.survey.keep_plain_members(roots) : Survey::Kept();
  scan.kept += plain.count;
  float farthest_seen = plain.farthest_squared;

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
  const double good_until = scene.drift() + std::max(0.0F, (slack / 2) - (outer * 1e-4F));
  good_until_drift_ =
      scope == Survey::Scope::All ? good_until : std::min(good_until, good_until_drift_);
  revision_ = scene.revision();
}

}  // namespace throng
