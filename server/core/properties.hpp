#pragma once

#include "throng/core/class.hpp"

namespace throng {

class Element;

/// The element that a string field names, or null if the field is empty.
const Element* follow_ref(const Slots& slots, const Field& field);

/// Read access to the properties of an element or an object.
class Properties {
 public:
  const Class& type() const { return *class_; }
  bool is_a(std::string_view class_name) const { return class_->is_a(class_name); }

  /// Whether the class has a property of that name and type.
  template <class T>
  bool has(const Property<T>& property) const {
    return class_->properties().find(property) != nullptr;
  }

  template <class T>
  T get(const Property<T>& property) const {
    return slots_.get<T>(class_->properties().at(property));
  }

  Value get(std::string_view name) const { return slots_.value(class_->properties().at(name)); }

  /// The element that a Ref property names, or null if it is empty.
  const Element* ref(const Property<std::string>& property) const {
    return follow_ref(slots_, class_->properties().at(property));
  }

  const Slots& slots() const { return slots_; }

 protected:
  Properties() = default;
  Properties(const Class& type, Slots slots) : class_(&type), slots_(std::move(slots)) {}

  const Class* class_ = nullptr;
  Slots slots_;
};

/// A row of design data, such as an item type. Rules read it and cannot change it. Any element
/// can serve as a prototype, which is copied to make objects.
class Element : public Properties {
 public:
  const std::string& id() const { return id_; }

  /// Where it was declared, for messages.
  const std::string& place() const { return place_; }

 private:
  friend class Registry;

  std::string id_;
  std::string place_;
};

}  // namespace throng
