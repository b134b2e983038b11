#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

/// Each fuzzer defines this. It must not crash, leak or break an `ensure`, whatever the bytes.
void fuzz(std::string_view bytes);

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
