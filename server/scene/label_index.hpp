#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/core/object.hpp"

namespace throng {

/// Objects by name or by tag. The empty label is not kept.
class LabelIndex {
 public:
  void insert(const std::string& label, Object& object) {
    if (!label.empty()) objects_.emplace(std::pair(label, object.index()), &object);
  }

  void erase(const std::string& label, const Object& object) {
    objects_.erase({label, object.index()});
  }

  std::vector<Object*> find(std::string_view label, size_t most = -1) const {
    std::vector<Object*> found;
    auto next = objects_.lower_bound({std::string(label), 0});
    for (; next != objects_.end() && next->first.first == label && found.size() < most; ++next) {
      found.push_back(next->second);
    }
    return found;
  }

 private:
  std::map<std::pair<std::string, uint32_t>, Object*> objects_;
};

}  // namespace throng
