#include "throng/net/pages.hpp"

#include <fstream>

#include "throng/data/files.hpp"

namespace throng {
namespace {

std::string content_type_of(const std::filesystem::path& file) {
  static const std::map<std::string, std::string> types{{".css", "text/css; charset=utf-8"},
                                                        {".html", "text/html; charset=utf-8"},
                                                        {".jpg", "image/jpeg"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".json", "application/json"},
                                                        {".png", "image/png"},
                                                        {".svg", "image/svg+xml"},
                                                        {".wasm", "application/wasm"}};
  const auto found = types.find(file.extension());
  return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace

Pages::Pages(const std::filesystem::path& folder) {
  for (const std::filesystem::path& file : files_under(folder).or_throw()) {
    if (file_size(file) > largest_file) {
      throw Error("{} is over {} MiB; serve it from a web server", file.string(),
                  largest_file >> 20);
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) throw Error("{} cannot be read", file.string());

    const std::filesystem::path path = "/" / file.lexically_relative(folder);
    files_[path] = {200, {std::istreambuf_iterator(in), {}}, content_type_of(file)};
    if (path.filename() == "index.html") files_[path.parent_path() / ""] = files_[path];
  }
}

const HttpResponse& Pages::get(std::string_view path) const {
  static const HttpResponse missing{404, "There is no such page.\n"};
  static const HttpResponse none{404, "No page is served here. Throng's own need npm to build.\n"};
  const auto found = files_.find(path);
  if (found != files_.end()) return found->second;
  return empty() ? none : missing;
}

}  // namespace throng
