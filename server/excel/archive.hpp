#pragma once

#include <filesystem>
#include <memory>

#include "throng/data/files.hpp"

struct zip;

namespace throng::excel {

/// The zip file that a workbook is. It refuses to unpack more than any real workbook holds.
/// Everything here throws an Error that names the cause but not the file.
class Archive {
 public:
  explicit Archive(const std::filesystem::path& path);

  std::string read(const std::string& part);

  /// Makes a file that does not exist yet.
  static void write(const std::filesystem::path& path, const FileTexts& parts);

 private:
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  uint64_t unpacked_ = 0;
};

}  // namespace throng::excel
