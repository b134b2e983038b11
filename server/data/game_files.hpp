#pragma once

#include <map>

#include "throng/core/declarations.hpp"
#include "throng/core/problems.hpp"

namespace throng {

/// A file that another one names, and where it was named.
struct FileMention {
  /// `written` is made relative to the data folder.
  FileMention(std::string written, std::string place);

  std::string path;
  std::string place;
};

/// What one class file or fragment declares.
struct ClassFile {
  std::vector<FieldSpec> properties;
  std::vector<RecordSpec> records;
  std::vector<std::string> components;
  std::vector<FileMention> includes;
};

/// One <Class> of LogicClass.xml.
struct ClassEntry {
  std::string name;
  std::string parent;
  std::string path;  ///< Of its class file, if it has one.
  std::string place;
};

/// Game data as it is divided among files, before includes are followed. XML and workbooks are
/// both read into this, and both are written from it.
struct GameFiles {
  GameSpec game;
  std::vector<ClassEntry> classes;  ///< Each is followed by its descendants.
  std::vector<ElementSpec> elements;
  std::map<std::string, ClassFile> class_files;               ///< By path.
  std::map<std::string, std::vector<SpawnSpec>> spawn_files;  ///< By path.

  /// Each Scene element that has a FilePath, by its id, with that file.
  std::vector<std::pair<std::string, FileMention>> spawn_mentions() const;

  /// Follows includes and spawn files, and takes the elements out. A file that is missing has been
  /// reported by its reader.
  Declarations resolve(Problems& problems);
};

}  // namespace throng
