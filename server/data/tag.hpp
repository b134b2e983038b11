#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/core/problems.hpp"
#include "throng/core/value.hpp"

namespace throng {

struct Attribute {
  std::string name;
  std::string text;
  std::string place;  ///< If it has one apart from its tag's, as a cell does.
};

/// A tag of an XML file, or the cells of a sheet that stand for one. It is read as people type it:
/// names match in any letter case. Attributes are taken out as they are read, so whatever is left
/// over was misspelt, and can be reported. The names that are asked for must outlive the tag.
class Tag {
 public:
  Tag(std::string name, std::string place, std::vector<Attribute> attributes, Problems& problems)
      : name_(std::move(name)),
        place_(std::move(place)),
        attributes_(std::move(attributes)),
        problems_(&problems) {}

  const std::string& name() const { return name_; }
  bool is(std::string_view name) const;
  const std::string& place() const { return place_; }
  std::vector<Tag>& children() { return children_; }

  /// Where that attribute is, if it has not been taken, or else where the tag is.
  std::string place_of(std::string_view attribute);

  /// The attribute's text as written. An exact name wins over one in another letter case.
  std::optional<std::string> take(std::string_view attribute);

  /// Trimmed, and empty if absent.
  std::string take_word(std::string_view attribute);

  /// Trimmed; reports an error if it is absent or blank.
  std::string take_required(std::string_view attribute);

  /// Nothing if it is absent or blank, or after reporting that it is not a T.
  template <class T>
  std::optional<T> take_as(std::string_view attribute) {
    const auto value = take_value(attribute, type_of(T{}));
    return value ? std::optional(std::get<T>(*value)) : std::nullopt;
  }

  bool take_flag(std::string_view attribute);

  /// The names in a list with commas, semicolons or spaces between them.
  std::vector<std::string> take_list(std::string_view attribute);

  std::vector<Attribute> take_rest() { return std::exchange(attributes_, {}); }

  /// Report the attributes not taken, any tag inside this one, and this tag itself.
  void refuse_other_attributes();
  void refuse_children();
  void refuse(std::string_view expected) const;

 private:
  std::vector<Attribute>::iterator find(std::string_view attribute);
  std::optional<Value> take_value(std::string_view attribute, Type type);

  std::string name_;
  std::string place_;
  std::vector<Attribute> attributes_;
  std::vector<std::string_view> absent_;  ///< What was asked for in vain.
  std::vector<Tag> children_;
  Problems* problems_;
};

}  // namespace throng
