#pragma once

#include <map>

#include <pugixml.hpp>

#include "throng/excel/archive.hpp"

namespace throng::excel {

using Node = pugi::xml_node;

/// Some XML of a workbook's archive, parsed in place. Throws an Error if it is damaged.
class Part {
 public:
  Part(Archive& archive, const std::string& path) : Part(archive.read(path), path) {}
  Part(std::string xml, const std::string& path);

  Node root() const { return document_.document_element(); }
  Node top() const { return document_; }

 private:
  std::string bytes_;
  pugi::xml_document document_;
};

struct Relation {
  std::string type;
  std::string path;
};

/// The parts that one part refers to, by the ids that it uses.
std::map<std::string, Relation> relations_of(Archive& archive, const std::filesystem::path& part);

/// Some writers give every tag a prefix.
inline std::string_view local_name(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') name = end + 1;
  }
  return {name, end};
}

inline Node child_named(Node parent, std::string_view name) {
  return parent.find_child([&](Node child) { return local_name(child.name()) == name; });
}

template <class Visit>
void each_named(Node parent, std::string_view name, Visit visit) {
  for (const Node child : parent) {
    if (local_name(child.name()) == name) visit(child);
  }
}

}  // namespace throng::excel
