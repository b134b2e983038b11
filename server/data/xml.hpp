#pragma once

#include <filesystem>

#include "throng/data/tag.hpp"

namespace throng {

/// The root tag of a file, or nothing after an error. `name` is what messages call the file.
std::optional<Tag> read_xml(const std::filesystem::path& path, const std::string& name,
                            Problems& problems);

/// Appends ` name="text"`, on one line whatever the text holds.
void append_attribute(std::string& out, std::string_view name, std::string_view text);

/// Appends `text` so that it stays text, between tags or in quotes.
void append_escaped(std::string& out, std::string_view text);

}  // namespace throng
