#pragma once

#include <string>
#include <string_view>

#include "throng/core/error.hpp"
#include "throng/core/time.hpp"

/// The words of a console line. Spaces part them, except inside double quotes or after a backslash.
namespace throng::gm {

/// Takes one word off the front, with the spaces around it.
Result<std::string> take_word(std::string_view& line);

/// `text` as one word.
std::string as_word(std::string_view text);

/// Throws unless it is printable and at most 255 bytes long. It is for players to read.
std::string checked_notice(std::string text);

/// "30s", "10m", "2h", "7d", "4w" or "forever", which is a hundred years.
Result<std::chrono::seconds> parse_duration(std::string_view text);

}  // namespace throng::gm
