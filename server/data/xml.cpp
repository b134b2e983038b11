#include "throng/data/xml.hpp"

#include <algorithm>

#include <tinyxml2.h>

#include "throng/core/class.hpp"
#include "throng/core/text.hpp"
#include "throng/data/files.hpp"

namespace throng {
namespace {

constexpr size_t most_attributes = 2 * most_members;

/// Copies tinyxml2's tree, so that its header stays in this file.
Tag tag_from(const tinyxml2::XMLElement& element, const std::string& file, Problems& problems) {
  std::vector<Attribute> attributes;
  for (const auto* each = element.FirstAttribute(); each; each = each->Next()) {
    attributes.push_back({each->Name(), each->Value()});
  }
  Tag tag(element.Name(), fmt::format("{}:{}", file, element.GetLineNum()), std::move(attributes),
          problems);

  for (const auto* node = element.FirstChild(); node; node = node->NextSibling()) {
    if (const auto* child = node->ToElement()) {
      tag.children().push_back(tag_from(*child, file, problems));
    } else if (node->ToText() && !trim(node->Value()).empty()) {
      problems.error(fmt::format("{}:{}", file, node->GetLineNum()),
                     "stray text {} in <{}>; values go in attributes",
                     in_quotes(trim(node->Value())), tag.name());
    }
  }
  return tag;
}

std::string_view explain(tinyxml2::XMLError error) {
  switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "the file is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this tag is not closed by its own name";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
      return "an attribute is given twice, or is not written as Name=\"value\"";
    case tinyxml2::XML_ERROR_PARSING_DECLARATION: return "<?xml ...?> must come first in the file";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "tags are nested too deeply";
    default: return "a tag, a quote or a comment that starts here is not closed";
  }
}

/// tinyxml2 compares each attribute of a tag with every other.
bool has_crowded_tag(std::string_view text) {
  size_t attributes = 0;
  return std::ranges::any_of(text, [&](char letter) {
    attributes = letter == '<' ? 0 : attributes + (letter == '=' ? 1 : 0);
    return attributes > most_attributes;
  });
}

}  // namespace

std::optional<Tag> read_xml(const std::filesystem::path& path, const std::string& name,
                            Problems& problems) {
  const auto text = read_text_file(path);
  if (!text) {
    problems.error({}, "{} {}", name, text.error());
    return std::nullopt;
  }
  if (has_crowded_tag(*text)) {
    problems.error(name, "a tag has more than {} attributes", most_attributes);
    return std::nullopt;
  }

  tinyxml2::XMLDocument document;
  if (document.Parse(text->data(), text->size()) != tinyxml2::XML_SUCCESS) {
    problems.error(fmt::format("{}:{}", name, std::max(1, document.ErrorLineNum())),
                   "not well-formed XML: {}", explain(document.ErrorID()));
    return std::nullopt;
  }

  const auto* root = document.RootElement();
  if (!root || root->NextSiblingElement() || !equal_ignoring_case(root->Name(), "XML")) {
    problems.error(name, "everything must be inside one <XML> tag");
    return std::nullopt;
  }
  return tag_from(*root, name, problems);
}

// tinyxml2's printer leaves line ends as they are, and its parser then changes them.
void append_escaped(std::string& out, std::string_view text) {
  for (const char letter : text) {
    switch (letter) {
      case '&': out += "&amp;"; break;
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '"': out += "&quot;"; break;
      default:
        const auto code = static_cast<unsigned char>(letter);
        code < ' ' ? out += fmt::format("&#{};", code) : out += letter;
    }
  }
}

void append_attribute(std::string& out, std::string_view name, std::string_view text) {
  out.append(" ").append(name).append("=\"");
  append_escaped(out, text);
  out += '"';
}

}  // namespace throng
