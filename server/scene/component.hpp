#pragma once

#include <memory>
#include <optional>
#include <string>
#include <typeindex>

#include "throng/core/object.hpp"
#include "throng/core/time.hpp"

namespace throng {

class Scene;

/// Behaviour attached to an object in a scene. Its members are not saved or replicated: keep
/// what matters in properties.
///
/// A base class that declares `using Family = ItsOwnName;` allows one of its kind per object.
class Component {
 public:
  Component() = default;
  Component(const Component&) = delete;
  Component& operator=(const Component&) = delete;
  virtual ~Component() = default;

  /// Once, after it is attached.
  virtual void init() {}

  /// Each tick, while it is awake and its object is active. A component that does not override
  /// this is never visited.
  virtual void update(Seconds /*elapsed*/) {}

  /// Once, before it is removed or its object leaves the scenes.
  virtual void clear() {}

  Node& node() const { return *node_; }
  Object& object() const;
  Scene& scene() const;

  /// A sleeping component costs nothing per tick.
  void sleep() { set_awake(false); }
  void wake() { set_awake(true); }

  /// Makes a T, and notes what its type says about updates and families.
  template <std::derived_from<Component> T, class... Args>
  static std::unique_ptr<Component> make(Args&&... args) {
    std::unique_ptr<Component> component = std::make_unique<T>(std::forward<Args>(args)...);
    component->updates_ = !std::same_as<decltype(&T::update), decltype(&Component::update)>;
    if constexpr (requires { typename T::Family; }) component->family_ = typeid(typename T::Family);
    component->name_ = name_of(typeid(T));
    return component;
  }

  /// The name of its type, for messages.
  std::string_view name() const { return name_; }

 private:
  friend class Node;
  friend class UpdateList;

  static constexpr size_t unlisted = -1;

  static std::string_view name_of(std::type_index type);
  void set_awake(bool awake);

  Node* node_ = nullptr;
  std::string_view name_;
  std::optional<std::type_index> family_;
  size_t list_position_ = unlisted;
  bool updates_ = false;
  bool awake_ = true;
  bool attached_ = false;
  bool initialised_ = false;
};

}  // namespace throng
