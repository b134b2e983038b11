#include "throng/data/xml.hpp"

#include <algorithm>

#include <tinyxml2.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"

namespace throng {

/// Copies tinyxml2's tree, so that its header stays in this file.
class XmlConverter {
 public:
  static XmlTag convert(const tinyxml2::XMLElement& element, const std::string& file,
                        Problems& problems) {
    XmlTag tag;
    tag.name_ = element.Name();
    tag.place_ = fmt::format("{}:{}", file, element.GetLineNum());
    tag.problems_ = &problems;
    for (const auto* each = element.FirstAttribute(); each; each = each->Next()) {
      tag.attributes_.emplace_back(each->Name(), each->Value());
    }

    for (const auto* node = element.FirstChild(); node; node = node->NextSibling()) {
      if (const auto* child = node->ToElement()) {
        tag.children_.push_back(convert(*child, file, problems));
      } else if (node->ToText() && !trim(node->Value()).empty()) {
        problems.error(fmt::format("{}:{}", file, node->GetLineNum()),
                       "stray text {} in <{}>; values go in attributes",
                       in_quotes(trim(node->Value())), tag.name_);
      }
    }
    return tag;
  }
};

namespace {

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

}  // namespace

std::optional<XmlTag> XmlTag::load(const std::filesystem::path& path, const std::string& name,
                                   Problems& problems) {
  const auto text = read_text_file(path);
  if (!text) {
    problems.error({}, "{} {}", name, text.error());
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
  return XmlConverter::convert(*root, name, problems);
}

bool XmlTag::is(std::string_view name) const {
  return equal_ignoring_case(name_, name);
}

std::optional<std::string> XmlTag::take(std::string_view attribute) {
  auto found = std::ranges::find(attributes_, attribute, &Attribute::first);
  if (found == attributes_.end()) {
    found = std::ranges::find_if(attributes_, [&](const Attribute& candidate) {
      return equal_ignoring_case(candidate.first, attribute);
    });
  }
  if (found == attributes_.end()) return std::nullopt;

  std::string text = std::move(found->second);
  attributes_.erase(found);
  return text;
}

std::string XmlTag::take_word(std::string_view attribute) {
  return std::string(trim(take(attribute).value_or("")));
}

std::string XmlTag::take_required(std::string_view attribute) {
  std::string word = take_word(attribute);
  if (word.empty()) problems_->error(place_, "<{}> needs the attribute {}", name_, attribute);
  return word;
}

std::optional<Value> XmlTag::take_value(std::string_view attribute, Type type) {
  const std::string word = take_word(attribute);
  if (word.empty()) return std::nullopt;

  auto value = parse_value(word, type);
  if (value) return std::move(*value);
  problems_->error(place_, "{} {}", attribute, value.error());
  return std::nullopt;
}

bool XmlTag::take_flag(std::string_view attribute) {
  const std::string word = take_word(attribute);
  if (word == "1" || equal_ignoring_case(word, "true")) return true;
  if (!word.empty() && word != "0" && !equal_ignoring_case(word, "false")) {
    problems_->error(place_, "{} is {}; use 1 or 0", attribute, in_quotes(word));
  }
  return false;
}

void XmlTag::refuse_other_attributes() {
  for (const auto& [attribute, text] : take_rest()) {
    problems_->error(place_, "<{}> has no attribute {}", name_, attribute);
  }
}

void XmlTag::refuse_children() {
  for (const XmlTag& child : children_) child.refuse(fmt::format("nothing inside <{}>", name_));
}

void XmlTag::refuse(std::string_view expected) const {
  problems_->error(place_, "<{}> does not belong here; expected {}", name_, expected);
}

}  // namespace throng
