#include "throng/excel/data_folder.hpp"

#include <set>

#include "throng/core/text.hpp"
#include "throng/data/game_xml.hpp"
#include "throng/data/xml_writer.hpp"

namespace throng::excel {
namespace {

namespace fs = std::filesystem;

/// The same for two files of ours if they differ only in the order of attributes.
std::vector<std::multiset<std::string>> words_by_line(const std::string& text) {
  std::vector<std::multiset<std::string>> lines;
  for (const std::string_view line : split(text, "\n")) {
    auto& words = lines.emplace_back();
    for (const std::string_view word : split(line, " />")) words.emplace(word);
  }
  return lines;
}

/// The data folder as an import would have written it.
FileTexts restate(const fs::path& out) {
  const auto class_list = find_class_list(out);
  if (!class_list) return {};

  Problems unheeded;
  GameFiles old = read_game_xml(out, *class_list, unheeded);
  if (!unheeded.errors().empty()) return {};
  return game_to_xml(old, old.elements);
}

}  // namespace

bool is_imported(const fs::path& path) {
  const auto text = read_text_file(path);
  return text && text->starts_with(banner);
}

void back_up_hand_written(const fs::path& out, FileTexts& texts, Problems& problems) {
  std::optional<FileTexts> meant;
  FileTexts backups;
  for (const auto& [path, text] : texts) {
    const auto old = read_text_file(out / path);
    if (!old && is_file(out / path)) {
      problems.error((out / path).string(), "it would be replaced, and {}", old.error());
    }
    if (!old || old->starts_with(banner)) continue;

    if (!meant) meant = restate(out);
    const bool says_the_same =
        words_by_line(std::string(banner) + (*meant)[path]) == words_by_line(text);
    if (says_the_same && !old->contains("<!--")) continue;
    backups[path + ".orig"] = *old;
    problems.warning((out / path).string(),
                     "it was written by hand and {}, so it is kept with .orig after its name",
                     says_the_same ? "has comments" : "differs from the workbooks");
  }
  texts.merge(backups);
}

Result<size_t> write_import(const fs::path& out, FileTexts texts) {
  std::vector<fs::path> stale;
  std::error_code ignored;
  for (const char* folder : {"classes", "elements"}) {
    for (const auto& entry : fs::directory_iterator(out / folder, ignored)) {
      if (!texts.contains(folder / entry.path().filename()) && is_imported(entry)) {
        stale.push_back(entry);
      }
    }
  }
  std::erase_if(texts, [&](const auto& entry) {
    const auto old = read_text_file(out / entry.first);
    return old && *old == entry.second;
  });

  if (const auto written = write_text_files(out, texts); !written) return written.failure();
  for (const fs::path& path : stale) fs::remove(path, ignored);
  return texts.size() + stale.size();
}

}  // namespace throng::excel
