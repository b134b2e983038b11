#pragma once

#include "throng/core/registry.hpp"
#include "throng/data/files.hpp"
#include "throng/data/game_files.hpp"

namespace throng {

/// The text of every file, with one declaration on each line. Class files and spawn files keep
/// their paths, and `elements` go in elements/CLASS.xml.
FileTexts game_to_xml(const GameFiles& files, const std::vector<ElementSpec>& elements);

/// The element file for the elements of exactly that class, leaving out default values.
std::string elements_to_xml(const Registry& registry, const Class& type);

}  // namespace throng
