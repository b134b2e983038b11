#include "throng/excel/archive.hpp"

#include <zip.h>

namespace throng::excel {
namespace {

constexpr uint64_t most_unpacked = uint64_t{512} << 20;

/// Sheets shrink about tenfold, and a zip bomb a thousandfold.
constexpr uint64_t most_shrinking = 200;
constexpr uint64_t harmless_size = uint64_t{1} << 20;

zip* open_zip(const std::filesystem::path& path, int flags) {
  int code = 0;
  if (zip* opened = zip_open(path.c_str(), flags, &code)) return opened;
  if (code == ZIP_ER_NOZIP) throw Error("it is not an .xlsx workbook, or it has a password");

  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string why = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw Error("it cannot be opened: {}", why);
}

}  // namespace

Archive::Archive(const std::filesystem::path& path)
    : zip_(open_zip(path, ZIP_RDONLY), zip_discard) {}

std::string Archive::read(const std::string& part) {
  zip_stat_t entry;
  if (zip_stat(zip_.get(), part.c_str(), ZIP_FL_NOCASE, &entry) != 0) {
    throw Error("it is not an .xlsx workbook: it has no {}", part);
  }
  if (entry.size > most_unpacked - unpacked_) {
    throw Error("it unpacks to more than {} MiB", most_unpacked >> 20);
  }
  if (entry.size > harmless_size && entry.size / most_shrinking > entry.comp_size) {
    throw Error("{} unpacks to more than {} times its size, as a zip bomb does", part,
                most_shrinking);
  }
  unpacked_ += entry.size;

  // Asking for a byte more reaches the end, where the size and the checksum are compared.
  std::string bytes(entry.size + 1, '\0');
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(zip_.get(), entry.index, 0), zip_fclose);
  if (!file) throw Error("{} cannot be read: {}", part, zip_strerror(zip_.get()));
  const bool is_whole =
      std::cmp_equal(zip_fread(file.get(), bytes.data(), bytes.size()), entry.size);
  if (!is_whole || zip_fread(file.get(), &bytes.back(), 1) != 0) throw Error("{} is damaged", part);
  bytes.pop_back();
  return bytes;
}

void Archive::write(const std::filesystem::path& path, const FileTexts& parts) {
  constexpr zip_uint32_t quick_level = 3;
  std::unique_ptr<zip, void (*)(zip*)> out(open_zip(path, ZIP_CREATE | ZIP_EXCL), zip_discard);
  const auto fail = [&] { return Error("it cannot be written: {}", zip_strerror(out.get())); };

  for (const auto& [name, text] : parts) {
    zip_source_t* source = zip_source_buffer(out.get(), text.data(), text.size(), 0);
    const zip_int64_t index = zip_file_add(out.get(), name.c_str(), source, 0);
    if (index < 0) {
      zip_source_free(source);
      throw fail();
    }
    zip_set_file_compression(out.get(), index, ZIP_CM_DEFLATE, quick_level);
  }
  if (zip_close(out.get()) != 0) throw fail();
  std::ignore = out.release();  // Closing has freed it.
}

}  // namespace throng::excel
