#pragma once

#include <map>

#include "throng/core/registry.hpp"
#include "throng/store/sql.hpp"

namespace throng {

/// A class, or a property, record or column of it that is stored.
struct PartName {
  /// "Player", "Player.Gold", "Player.Bag[]" or "Player.Bag[].Count".
  std::string text() const { return path.empty() ? class_name : class_name + '.' + path; }

  auto operator<=>(const PartName&) const = default;

  std::string class_name;
  std::string path;
};

struct Part {
  /// For `form`: SQL has no values of it; or games that disagree may both have written some.
  static constexpr std::string_view no_values = "none";
  static constexpr std::string_view mixed = "mixed";

  bool operator==(const Part&) const = default;

  std::string form;  ///< What its values in SQL fit: a type's name, or a record's number of rows.
  std::string tier;  ///< Save or Cache; empty once no class stores it.
  std::string cached_form;  ///< Its form, while its tier is Cache.
  std::string renamed_to;   ///< A path. Then nothing is stored under this name.
};

/// What the database remembers of the classes that have written to it, so that a game can tell at
/// start-up what its own would do to the data.
using Shape = std::map<PartName, Part>;

Shape read_shape(Sql& sql);
void write_shape(Sql& sql, const Shape& before, const Shape& after);

/// A part as a game's classes declare it.
struct DeclaredPart {
  PartName name;
  Part part;
  std::string old_path;  ///< From RenamedFrom.
  uint32_t member = 0;
  const Field* column = nullptr;
};

/// Each class is followed by its members, and each record by its columns.
std::vector<DeclaredPart> declared_parts(const Registry& registry);

/// The same for two games if they store everything alike.
std::string fingerprint_of(const std::vector<DeclaredPart>& parts);

}  // namespace throng
