#include "throng/replication/survey.hpp"

namespace throng {

void Survey::begin_tick() {
  // Long before either counter could wrap round and revive an old entry.
  constexpr uint32_t highest = uint32_t{1} << 31;
  if (was_member_ > highest || generation_ > highest) {
    summaries_.clear();
    eyes_.clear();
    was_member_ = 0;
    generation_ = 1;
  }
  summaries_.resize(objects_.index_limit());
  eyes_.resize(objects_.index_limit());
  candidates_.resize(objects_.index_limit() + 1);

  // The tick after a disturbance too, when what had just moved becomes simple again.
  const bool disturbed = std::exchange(revision_, scenes_.revision()) != scenes_.revision();
  if (std::exchange(disturbed_, disturbed) || disturbed) {
    ++generation_;
    descendants_.clear();
  }
}

void Survey::on_changed(const Object& object) {
  Eye& eye = eyes_[object.index()];
  if (eye.generation == generation_ && eye.scene) eye.position = object.get(builtin::position);
}

void Survey::locate(uint32_t viewer) {
  Eye& eye = eyes_[viewer] = {.generation = generation_};
  if (const Node* node = object(viewer).find_node()) {
    eye = {&node->scene(), node->transform().position(), generation_, node->active()};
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
  summary.generation = generation_;
  summary.is_public = is_shown(object(root));
  summary.first_descendant = descendants_.size();
  summary.is_simple = list_descendants(object(root));
  summary.descendants = descendants_.size() - summary.first_descendant;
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
