#include "throng/core/problems.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/core/text.hpp"

namespace throng {

Failure Problems::as_failure() const {
  return failure("{}", fmt::join(errors_, "\n"));
}

void Problems::add(std::vector<std::string>& list, std::string_view place, std::string_view what) {
  constexpr size_t most = 1000;
  if (list.size() == most) list.emplace_back("and more, which are not listed");
  if (list.size() > most) return;

  // A mistake in a parent class or a fragment is found again in each class that uses it.
  std::string line = printable(place.empty() ? what : fmt::format("{}: {}", place, what));
  if (!std::ranges::contains(list, line)) list.push_back(std::move(line));
}

}  // namespace throng
