#include "throng/gm/line.hpp"

#include <charconv>
#include <map>

#include "throng/core/text.hpp"

namespace throng::gm {

Result<std::string> take_word(std::string_view& line) {
  line = trim(line);
  std::string word;
  bool is_quoted = false;
  size_t at = 0;
  for (; at < line.size() && (is_quoted || !trim(line.substr(at, 1)).empty()); ++at) {
    if (line[at] == '"') {
      is_quoted = !is_quoted;
      continue;
    }
    const bool escapes = line[at] == '\\' && at + 1 < line.size() &&
                         std::string_view("\\\" ").contains(line[at + 1]);
    word += line[escapes ? ++at : at];
  }
  if (is_quoted) return failure("a double quote is not closed");

  line = trim(line.substr(at));
  return word;
}

std::string as_word(std::string_view text) {
  std::string word;
  for (const char letter : text) {
    if (letter == '\\' || letter == '"' || letter == ' ') word += '\\';
    word += letter;
  }
  return word;
}

std::string checked_notice(std::string text) {
  constexpr size_t longest = 255;
  if (text.empty() || text.size() > longest || printable(text) != text) {
    throw Error("a text for players is 1 to {} bytes, all printable", longest);
  }
  return text;
}

Result<std::chrono::seconds> parse_duration(std::string_view text) {
  using std::chrono::seconds;
  constexpr seconds forever = 24h * 36525;
  static const std::map<std::string_view, seconds> units{
      {"s", 1s}, {"m", 1min}, {"h", 1h}, {"d", 24h}, {"w", 24h * 7}};
  if (equal_ignoring_case(text, "forever")) return forever;

  uint32_t count = 0;
  const char* end = std::from_chars(text.begin(), text.end(), count).ptr;
  const auto unit = units.find({end, text.end()});
  if (count == 0 || unit == units.end()) {
    return failure("{} is not a duration such as 30s, 10m, 2h, 7d, 4w or forever", in_quotes(text));
  }
  return std::min<seconds>(forever, unit->second * count);
}

}  // namespace throng::gm
