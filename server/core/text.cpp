#include "throng/core/text.hpp"

#include <algorithm>
#include <memory>

#include <absl/strings/ascii.h>
#include <fmt/chrono.h>
#include <fmt/core.h>
#include <utf8proc.h>

namespace throng {
namespace {

/// Reads the first code point; returns its length in bytes, which is negative if it is invalid.
utf8proc_ssize_t decode(std::string_view text, utf8proc_int32_t& code_point) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                          static_cast<utf8proc_ssize_t>(text.size()), &code_point);
}

}  // namespace

std::string fold_case(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : "";
}

bool is_utf8(std::string_view text) {
  utf8proc_int32_t code_point = 0;
  while (!text.empty()) {
    const auto size = absl::ascii_isascii(text.front()) ? 1 : decode(text, code_point);
    if (size < 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !absl::ascii_isdigit(text.front()) &&
         std::ranges::all_of(text, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
  while (!text.empty() && absl::ascii_isspace(text.back())) text.remove_suffix(1);
  return text;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, absl::ascii_tolower, absl::ascii_tolower);
}

bool has_ending(std::string_view name, std::string_view ending) {
  return name.size() > ending.size() &&
         equal_ignoring_case(name.substr(name.size() - ending.size()), ending);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (true) {
    const size_t end = text.find_first_of(separators);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, absl::ascii_isprint)) return std::string(text);

  std::string out;
  utf8proc_int32_t code_point = 0;
  while (!text.empty()) {
    const auto size = decode(text, code_point);
    const std::string_view bytes = text.substr(0, size < 0 ? 1 : size);
    if (size < 0 || utf8proc_category(code_point) == UTF8PROC_CATEGORY_CC) {
      for (const char byte : bytes) out += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
    } else {
      out += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return out;
}

std::string in_quotes(std::string_view text) {
  constexpr size_t longest = 80;
  return fmt::format("\"{}{}\"", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string calendar_text(WallTime time) {
  return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(time));
}

}  // namespace throng
