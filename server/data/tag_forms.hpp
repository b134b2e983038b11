#pragma once

#include "throng/data/game_files.hpp"
#include "throng/data/tag.hpp"

/// Declarations from tags, and back to attributes. XML files and sheets share these forms.
namespace throng {

/// A <Property> or a <Col>.
FieldSpec read_field(Tag& tag, Problems& problems);
RecordSpec read_record(Tag& tag, Problems& problems);
ClassFile read_class_file(Tag& root, Problems& problems);
GameSpec read_game(Tag& tag);
SpawnSpec read_spawn(Tag& tag);

// These leave out what has its default. The first two also leave out the name.

std::vector<Attribute> attributes_of(const FieldSpec& field);
std::vector<Attribute> attributes_of(const RecordSpec& record);
std::vector<Attribute> attributes_of(const GameSpec& game);
std::vector<Attribute> attributes_of(const SpawnSpec& spawn);

}  // namespace throng
