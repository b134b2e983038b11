#include "throng/core/spelling.hpp"

#include <algorithm>

#include "throng/core/text.hpp"

namespace throng {
namespace {

bool same_letter(std::string_view a, size_t in_a, std::string_view b, size_t in_b) {
  return in_a < a.size() && in_b < b.size() &&
         equal_ignoring_case(a.substr(in_a, 1), b.substr(in_b, 1));
}

bool within_edits(std::string_view a, std::string_view b, size_t edits) {
  while (same_letter(a, 0, b, 0)) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits == 0 || std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > edits) {
    return false;
  }

  const auto without = [&](size_t of_a, size_t of_b) {
    return within_edits(a.substr(of_a), b.substr(of_b), edits - 1);
  };
  const bool swapped = same_letter(a, 0, b, 1) && same_letter(a, 1, b, 0);
  return without(1, 1) || without(1, 0) || without(0, 1) || (swapped && without(2, 2));
}

}  // namespace

size_t slip_size(std::string_view word, std::string_view meant) {
  const size_t most = std::min(meant.size() / 3, too_far - 1);
  for (size_t edits = 0; edits <= std::max<size_t>(most, meant.size() > 1); ++edits) {
    if (within_edits(word, meant, edits)) return edits;
  }
  return too_far;
}

}  // namespace throng
