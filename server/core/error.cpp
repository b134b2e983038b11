#include "throng/core/error.hpp"

#include <cstdlib>

namespace throng {

void broken_invariant(std::string_view invariant, const std::source_location& where) {
  fmt::print(stderr, "{}:{}: broken invariant: {}\n", where.file_name(), where.line(), invariant);
  std::abort();
}

}  // namespace throng
