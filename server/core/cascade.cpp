#include "throng/core/cascade.hpp"

namespace throng {

void Cascade::throw_cycle() const {
  size_t first = deepest - 2;
  while (first > shallow && steps_[first] != steps_.back()) --first;

  std::string chain;
  for (size_t step = first; step < deepest; ++step) {
    const auto& [type, member] = steps_[step];
    chain += fmt::format("{}{}.{}", chain.empty() ? "" : " -> ", type->name(),
                         type->member_name(member));
  }
  throw EndlessCycle("observers set each other without end: {}", chain);
}

}  // namespace throng
