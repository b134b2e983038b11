#pragma once

#include "throng/core/declarations.hpp"
#include "throng/data/xml.hpp"

namespace throng {

/// A file that another one names, and where it was named.
struct FileMention {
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

ClassFile read_class_file(XmlTag& root, Problems& problems);

}  // namespace throng
