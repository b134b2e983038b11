#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "throng/core/problems.hpp"
#include "throng/core/value.hpp"

namespace throng {

/// One tag of an XML file, read as people type it: names match in any letter case. Attributes are
/// taken out as they are read, so whatever is left over was misspelt, and can be reported.
class XmlTag {
 public:
  using Attribute = std::pair<std::string, std::string>;

  /// The root tag, or nothing after an error. `name` is what messages call the file.
  static std::optional<XmlTag> load(const std::filesystem::path& path, const std::string& name,
                                    Problems& problems);

  const std::string& name() const { return name_; }
  bool is(std::string_view name) const;
  const std::string& place() const { return place_; }
  std::vector<XmlTag>& children() { return children_; }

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
  std::vector<Attribute> take_rest() { return std::exchange(attributes_, {}); }

  /// Report the attributes not taken, any tag inside this one, and this tag itself.
  void refuse_other_attributes();
  void refuse_children();
  void refuse(std::string_view expected) const;

 private:
  friend class XmlConverter;

  std::optional<Value> take_value(std::string_view attribute, Type type);

  std::string name_;
  std::string place_;
  std::vector<Attribute> attributes_;
  std::vector<XmlTag> children_;
  Problems* problems_ = nullptr;
};

}  // namespace throng
