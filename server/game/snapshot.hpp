#pragma once

#include <map>
#include <string>

#include "throng/core/object.hpp"

namespace throng {

/// Every value in an object and its children at one moment, for the audit log.
class Snapshot {
 public:
  /// Empty for null, or for an object that is destroyed.
  explicit Snapshot(const Object* object);

  /// A JSON object of [old, new] by a path such as "Gold" or "Bag/3/Count", in which null stands
  /// for absent. It is empty if nothing differs.
  std::string changes_to(const Snapshot& later) const;

 private:
  /// An object's properties, or one row.
  struct Part {
    const Layout* layout;
    Slots slots;
  };

  void add(const Object& object, const std::string& path);

  std::map<std::string, Part> parts_;  ///< By the start of their paths.
};

}  // namespace throng
