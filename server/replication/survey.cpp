#include "throng/replication/survey.hpp"

namespace throng {

void Survey::begin_tick() {
  // Long before the marks could wrap round, or when most of the list of descendants is stale.
  if (was_member_ > uint32_t{1} << 31 || descendants_.size() > 2 * objects_.index_limit()) {
    summaries_.clear();
    descendants_.clear();
    was_member_ = 0;
  }
  summaries_.resize(objects_.index_limit());
  summarised_under_.resize(objects_.index_limit());
  eyes_.resize(objects_.index_limit());
  candidates_.resize(objects_.index_limit() + 1);

  // The tick after a disturbance too, when what had just moved becomes simple again.
  for (const uint32_t index : disturbed_) forget(index);
  disturbed_ = scenes_.disturbed();
  for (const uint32_t index : disturbed_) forget(index);
}

void Survey::forget(uint32_t index) {
  eyes_[index].is_known = false;
  summaries_[index].is_known = false;
  summaries_[summarised_under_[index]].is_known = false;
  if (const Object* now = objects_.at(index)) summaries_[now->root().index()].is_known = false;
}

void Survey::on_changed(const Object& object) {
  Eye& eye = eyes_[object.index()];
  if (eye.is_known && eye.scene) eye.position = object.get(builtin::position);
}

void Survey::locate(uint32_t viewer) {
  Eye& eye = eyes_[viewer] = {.is_known = true};
  if (const Node* node = object(viewer).find_node()) {
    eye = {&node->scene(), node->transform().position(), true, node->active()};
  }
}

void Survey::begin_view(const std::vector<uint32_t>& members) {
  const uint32_t mark = was_member_ += 2;
  for (const uint32_t member : members) summaries_[member].mark = mark;
}

std::span<Survey::Candidate> Survey::roots_near(const Grid& grid, Vector3 centre, float radius) {
  // Every entry is written and only some are kept: a branch on distance could not be predicted.
  Candidate* next = candidates_.data();
  grid.each_cell_near(centre, radius,
                      [&next, centre, radius](const std::vector<Grid::Entry>& entries) {
                        Candidate* out = next;
                        for (const Grid::Entry entry : entries) {
                          const float east = entry.x - centre.x;
                          const float north = entry.z - centre.z;
                          const float squared = (east * east) + (north * north);
                          *out = {squared, entry.object};
                          out += squared <= radius * radius ? 1 : 0;
                        }
                        next = out;
                      });
  return {candidates_.data(), next};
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
