#pragma once

#include <filesystem>

namespace throng {

/// Runs each `test(NAME, FUNCTION)` in that .lua file, or folder of them, on a new TestGame, prints
/// how it went, and says whether all passed.
bool run_lua_tests(const std::filesystem::path& data, const std::filesystem::path& folder);

}  // namespace throng
