#include "throng/data/files.hpp"

#include <algorithm>
#include <fstream>

#include "throng/core/text.hpp"

namespace throng {
namespace {

std::string last_system_error() {
  return std::generic_category().message(errno);
}

}  // namespace

Result<std::string> read_text_file(const std::filesystem::path& path) {
  std::error_code status;
  const auto size = std::filesystem::file_size(path, status);
  if (status) return failure("cannot be read: {}", status.message());
  if (size > largest_data_file) return failure("is over {} MiB", largest_data_file >> 20);

  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    return failure("cannot be read: {}", last_system_error());
  }

  const auto is_text = [](std::string_view part) {
    return is_utf8(part) && part.find('\0') == std::string_view::npos;
  };
  if (is_text(text)) return text;

  const auto lines = split(text, "\n");
  return failure("is not UTF-8, from line {}; save it as UTF-8",
                 1 + (std::ranges::find_if_not(lines, is_text) - lines.begin()));
}

Result<> write_text_file(const std::filesystem::path& path, std::string_view text) {
  std::error_code status;
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path(), status);
  if (status) return failure("{} cannot be written: {}", path.string(), status.message());

  const std::string draft = path.string() + ".part";
  if (!(std::ofstream(draft, std::ios::binary) << text << std::flush)) {
    return failure("{} cannot be written: {}", path.string(), last_system_error());
  }
  std::filesystem::rename(draft, path, status);
  if (status) return failure("{} cannot be written: {}", path.string(), status.message());
  return {};
}

}  // namespace throng
