#pragma once

#include "throng/gm/command.hpp"

namespace throng::cli {

/// A command's answer for people: a list of objects as a table, and an object as names and values.
/// Control characters are spelt out, so no player's text can drive the terminal.
std::string as_tables(const gm::Json& answer);

}  // namespace throng::cli
