#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>

namespace throng {

// A tick's socket calls empty the processor's cache, so a loop over thousands of objects mostly
// waits for memory. These let it wait for several objects at once.

inline void prefetch(const void* start, size_t size) {
  constexpr size_t line = 64;
  const auto* bytes = static_cast<const char*>(start);
  for (size_t at = 0; at < size + line - 1; at += line) {
    __builtin_prefetch(bytes + std::min(at, size));
    asm volatile("");  // Or g++ takes the loop to have no effect, and drops it.
  }
}

/// `thing` may be null.
template <class T>
void prefetch(const T* thing) {
  if (thing) prefetch(thing, sizeof(T));
}

/// Calls `visit` on each of the things that `pointers` point to. Each is fetched well ahead, and
/// then `fetch_more` is given it, to prefetch what it points to.
template <std::ranges::random_access_range Pointers, class FetchMore, class Visit>
void each_prefetched(const Pointers& pointers, FetchMore fetch_more, Visit visit) {
  constexpr size_t lead = 4;
  for (size_t i = 0; i < pointers.size(); ++i) {
    if (i + (2 * lead) < pointers.size()) prefetch(&*pointers[i + (2 * lead)]);
    if (i + lead < pointers.size()) fetch_more(*pointers[i + lead]);
    visit(*pointers[i]);
  }
}

}  // namespace throng
