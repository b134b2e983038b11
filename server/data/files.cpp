#include "throng/data/files.hpp"

#include <algorithm>
#include <fstream>

#include "throng/core/text.hpp"

namespace throng {
namespace {

std::string last_system_error() {
  return std::generic_category().message(errno);
}

std::filesystem::path draft_of(std::filesystem::path path) {
  return path += ".part";
}

Result<> write_draft(const std::filesystem::path& path, std::string_view text) {
  std::error_code status;
  if (std::filesystem::is_directory(path, status)) return failure("it is a folder");
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path(), status);
  if (status) return Failure{status.message()};

  if (std::ofstream(draft_of(path), std::ios::binary) << text << std::flush) return {};
  return Failure{last_system_error()};
}

}  // namespace

bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

Result<std::vector<std::filesystem::path>> files_under(const std::filesystem::path& folder) {
  using Walk = std::filesystem::recursive_directory_iterator;
  std::vector<std::filesystem::path> files;
  std::error_code status;
  if (!is_directory(folder, status)) return files;

  for (Walk next(folder, std::filesystem::directory_options::follow_directory_symlink, status);
       next != Walk(); next.increment(status)) {
    const std::string name = next->path().filename();
    std::error_code ignored;
    if (name.starts_with('.') || name.starts_with("~$")) {
      next.disable_recursion_pending();
    } else if (!next->is_directory(ignored)) {
      files.push_back(next->path());
    }
  }
  if (status) return failure("{} cannot be read: {}", folder.string(), status.message());
  std::ranges::sort(files);
  return files;
}

Result<std::string> read_text_file(const std::filesystem::path& path) {
  std::error_code status;
  const auto size = std::filesystem::file_size(path, status);
  if (status) return failure("cannot be read: {}", status.message());
  if (size > largest_data_file) return failure("is over {} MiB", largest_data_file >> 20);

  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    return failure("cannot be read: {}", last_system_error());
  }

  const auto is_text = [](std::string_view part) { return is_utf8(part) && !part.contains('\0'); };
  if (is_text(text)) return text;

  const auto lines = split(text, "\n");
  return failure("is not UTF-8, from line {}; save it as UTF-8",
                 1 + (std::ranges::find_if_not(lines, is_text) - lines.begin()));
}

Result<> write_text_file(const std::filesystem::path& path, std::string_view text) {
  return write_text_files({}, {{path, std::string(text)}});
}

Result<> write_text_files(const std::filesystem::path& folder, const FileTexts& texts) {
  std::error_code status;
  for (const auto& [name, text] : texts) {
    const auto written = write_draft(folder / name, text);
    if (written) continue;

    for (const auto& other : texts) std::filesystem::remove(draft_of(folder / other.first), status);
    return failure("{} cannot be written: {}", (folder / name).string(), written.error());
  }

  for (const auto& [name, text] : texts) {
    const auto path = folder / name;
    std::filesystem::rename(draft_of(path), path, status);
    if (status) return failure("{} cannot be written: {}", path.string(), status.message());
  }
  return {};
}

}  // namespace throng
