#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <absl/container/node_hash_map.h>

#include "throng/core/vector.hpp"

namespace throng {

/// Finds objects by their place on the ground. Only occupied cells take memory, so a scene may be
/// any size, and an object that does not move costs nothing.
class Grid {
 public:
  struct Entry {
    float x;
    float z;
    uint32_t object;  ///< Its Object::index.
  };

  /// Where one object's entry is. The grid keeps it up to date, so it must not move.
  class Slot {
   public:
    bool in_use() const { return cell_ != nullptr; }

   private:
    friend class Grid;

    struct Cell {
      std::vector<Entry> entries;
      std::vector<Slot*> slots;
    };

    Cell* cell_ = nullptr;
    uint64_t key_ = 0;
    uint32_t index_ = 0;
    float x_ = 0;  ///< As in the entry, so that a move need not wait to read that.
    float z_ = 0;
  };

  explicit Grid(float cell_size) : cell_size_(cell_size) {}

  /// Inserts or moves. Returns how far the object moved over the ground, or 0 if it is new.
  float place(Slot& slot, uint32_t object, Vector3 position);
  void remove(Slot& slot);
  size_t size() const { return size_; }

  /// No two entries have ever been farther apart than this.
  float span() const { return length({east_ - west_, 0, north_ - south_}); }

  /// Calls `visit(entries)` for each cell that may hold something within `radius` of `centre`,
  /// in an order that depends only on the coordinates.
  template <class Visitor>
  void each_cell_near(Vector3 centre, float radius, Visitor&& visit) const {
    const int32_t west = coordinate(centre.x - radius);
    const int32_t east = coordinate(centre.x + radius);
    const int32_t south = coordinate(centre.z - radius);
    const int32_t north = coordinate(centre.z + radius);

    if (uint64_t{1U + east - west} * (1U + north - south) > std::max<size_t>(cells_.size(), 16)) {
      for (const uint64_t key : sorted_keys()) visit(cells_.at(key).entries);
      return;
    }
    for (int32_t x = west; x <= east; ++x) {
      for (int32_t z = south; z <= north; ++z) {
        const auto cell = cells_.find(key_of(x, z));
        if (cell != cells_.end()) visit(cell->second.entries);
      }
    }
  }

 private:
  int32_t coordinate(float metres) const {
    return static_cast<int32_t>(std::floor(std::clamp(metres / cell_size_, -1e9F, 1e9F)));
  }
  static uint64_t key_of(int32_t x, int32_t z) {
    return (uint64_t{static_cast<uint32_t>(x)} << 32) | static_cast<uint32_t>(z);
  }
  std::vector<uint64_t> sorted_keys() const;

  float cell_size_;
  size_t size_ = 0;
  float west_ = INFINITY;
  float east_ = -INFINITY;
  float south_ = INFINITY;
  float north_ = -INFINITY;
  absl::node_hash_map<uint64_t, Slot::Cell> cells_;
};

}  // namespace throng
