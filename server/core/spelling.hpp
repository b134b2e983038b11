#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace throng {

/// Whether `word` could be a slip for `meant`, and how large a one: 0 for letter case alone, and
/// otherwise the letters added, dropped, changed or swapped. `too_far` if it is no slip.
size_t slip_size(std::string_view word, std::string_view meant);

inline constexpr size_t too_far = 3;

/// The end of a message about an unknown `word`: "; did you mean Public?", or nothing.
template <class Candidates, class Name = std::identity>
std::string did_you_mean(std::string_view word, const Candidates& candidates, Name name = {}) {
  std::string hint;
  size_t least = too_far;
  for (const auto& candidate : candidates) {
    const auto& meant = std::invoke(name, candidate);
    const size_t size = slip_size(word, meant);
    if (size >= least) continue;
    least = size;
    hint = "; did you mean " + std::string(meant) + '?';
  }
  return hint;
}

}  // namespace throng
