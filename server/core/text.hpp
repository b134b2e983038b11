#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "throng/core/time.hpp"

namespace throng {

bool is_utf8(std::string_view text);

/// Letters, digits and underscores, not starting with a digit.
bool is_identifier(std::string_view text);

std::string_view trim(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Whether a file's name ends with `ending`, such as ".lua", in any letter case.
bool has_ending(std::string_view name, std::string_view ending);

/// The same for texts that differ only in letter case or Unicode form. Empty unless it is UTF-8.
std::string fold_case(const std::string& text);

/// The trimmed parts of `text` between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `text` with control characters and invalid bytes spelt out, safe for a log or a terminal.
std::string printable(std::string_view text);

/// `text` in double quotes for a message, printable and cut short if long.
std::string in_quotes(std::string_view text);

/// "2031-05-17 09:30:00 UTC".
std::string calendar_text(WallTime time);

}  // namespace throng
