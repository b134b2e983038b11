#include "throng/replication/survey.hpp"

namespace throng {

void Survey::begin_tick() {
  ++tick_;
  // Long before the marks could wrap round, or when most of the list of descendants is stale.
  if (mark_ > uint32_t{1} << 31 || descendants_.size() > 2 * objects_.index_limit()) {
    summaries_.clear();
    descendants_.clear();
    mark_ = 0;
  }
  summaries_.resize(objects_.index_limit());
  summarised_under_.resize(objects_.index_limit());
  is_stirred_.resize(objects_.index_limit());
  candidates_.resize(objects_.index_limit() + 1);

  // What had just moved in the last tick is simple again.
  for (const uint32_t index : stirred_) {
    summaries_[index] = {};
    is_stirred_[index] = 0;
  }
  stirred_.clear();
  stirred_roots_.clear();

  for (const uint32_t index : scenes_.disturbed()) {
    summaries_[summarised_under_[index]] = {};
    stir_tree_of(*objects_.at(index));
  }
}

void Survey::stir_tree_of(Object& disturbed) {
  Object& root = disturbed.root();
  if (is_stirred(root.index())) return;

  root.each_in_tree([&](const Object& member) {
    summaries_[member.index()] = {};
    is_stirred_[member.index()] = 1;
    stirred_.push_back(member.index());
  });
  if (!is_shown(root)) return;

  const Vector3 position = Transform(root).position();
  stirred_roots_[&root.node().scene()].push_back({position.x, position.z, root.index()});
}

size_t Survey::begin_view(const std::vector<uint32_t>& members, Scope scope) {
  const uint32_t mark = ++mark_;
  if (scope == Scope::All) {
    for (const uint32_t member : members) summaries_[member].mark = mark;
    return members.size();
  }

  size_t stirred = 0;
  for (const uint32_t member : members) {
    if (!is_stirred(member)) continue;
    summaries_[member].mark = mark;
    ++stirred;
  }
  return stirred;
}

std::span<Survey::Candidate> Survey::roots_near(const Scene& scene, Vector3 centre, float radius,
                                                Scope scope) {
  // Every entry is written and only some are kept: a branch on distance could not be predicted.
  Candidate* next = candidates_.data();
  const auto sift = [&next, centre, radius](std::span<const Grid::Entry> entries) {
    Candidate* out = next;
    for (const Grid::Entry entry : entries) {
      const float east = entry.x - centre.x;
      const float north = entry.z - centre.z;
      const float squared = (east * east) + (north * north);
      *out = {squared, entry.object};
      out += squared <= radius * radius ? 1 : 0;
    }
    next = out;
  };

  if (scope == Scope::All) {
    scene.grid().each_cell_near(centre, radius, sift);
  } else {
    sift(stirred_in(scene));
  }
  return {candidates_.data(), next};
}

Survey::Kept Survey::keep_plain_members(std::span<Candidate>& roots) {
  const uint32_t mark = mark_;
  Summary* summaries = summaries_.data();
  size_t others = 0;
  uint32_t farthest = 0;  // The bits of a float, which are in the same order.
  for (const Candidate root : roots) {
    Summary& summary = summaries[root.object];
    const uint32_t stays = -static_cast<uint32_t>((summary.mark == mark) & summary.is_plain);
    summary.mark &= ~stays;
    farthest = std::max(farthest, std::bit_cast<uint32_t>(root.distance_squared) & stays);
    roots[others] = root;
    others += 1 & ~stays;
  }

  const Kept kept{roots.size() - others, std::bit_cast<float>(farthest)};
  roots = roots.first(others);
  return kept;
}

std::span<const Grid::Entry> Survey::stirred_in(const Scene& scene) const {
  const auto found = stirred_roots_.find(&scene);
  return found == stirred_roots_.end() ? std::span<const Grid::Entry>() : found->second;
}

bool Survey::is_shown(const Object& object) const {
  const Node* node = object.find_node();
  return node && node->active() && encoder_.wire_class(object).is_public;
}

void Survey::summarise(uint32_t root) {
  Summary& summary = summaries_[root];
  summary.is_known = true;
  summary.is_public = is_shown(object(root));
  summary.first_descendant = descendants_.size();
  summary.is_simple = list_descendants(object(root));
  summary.descendants = descendants_.size() - summary.first_descendant;
  summary.is_plain = summary.is_public && summary.is_simple && summary.descendants == 0;
  for (const uint32_t below : descendants(summary)) summarised_under_[below] = root;
}

bool Survey::list_descendants(const Object& object) {
  bool simple = !object.restructured() && !object.node().hidden_from_anyone();
  for (const Object* child : object.children()) {
    if (!is_shown(*child)) continue;
    descendants_.push_back(child->index());
    simple &= list_descendants(*child);
  }
  return simple;
}

}  // namespace throng
