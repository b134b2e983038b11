#include "throng/scene/grid.hpp"

#include <utility>

namespace throng {

float Grid::place(Slot& slot, uint32_t object, Vector3 position) {
  const uint64_t key = key_of(coordinate(position.x), coordinate(position.z));
  const float moved = slot.in_use() ? length({position.x - slot.x_, 0, position.z - slot.z_}) : 0;
  slot.x_ = position.x;
  slot.z_ = position.z;
  west_ = std::min(west_, position.x);
  east_ = std::max(east_, position.x);
  south_ = std::min(south_, position.z);
  north_ = std::max(north_, position.z);
  if (slot.in_use() && key == slot.key_) {
    slot.cell_->entries[slot.index_] = {position.x, position.z, object};
    return moved;
  }
  remove(slot);

  Slot::Cell& cell = cells_[key];
  slot.cell_ = &cell;
  slot.key_ = key;
  slot.index_ = cell.entries.size();
  cell.entries.push_back({position.x, position.z, object});
  cell.slots.push_back(&slot);
  ++size_;
  return moved;
}

void Grid::remove(Slot& slot) {
  if (!slot.in_use()) return;

  Slot::Cell& cell = *std::exchange(slot.cell_, nullptr);
  cell.entries[slot.index_] = cell.entries.back();
  cell.slots[slot.index_] = cell.slots.back();
  cell.slots[slot.index_]->index_ = slot.index_;
  cell.entries.pop_back();
  cell.slots.pop_back();
  --size_;
  if (cell.entries.empty()) cells_.erase(slot.key_);
}

std::vector<uint64_t> Grid::sorted_keys() const {
  std::vector<uint64_t> keys;
  keys.reserve(cells_.size());
  for (const auto& [key, cell] : cells_) keys.push_back(key);
  std::ranges::sort(keys);
  return keys;
}

}  // namespace throng
