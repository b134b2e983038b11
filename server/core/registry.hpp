#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "throng/core/problems.hpp"
#include "throng/core/properties.hpp"

namespace throng {

/// The class whose elements describe scenes.
inline constexpr std::string_view scene_class = "Scene";

/// A game's classes and elements, checked. Rules can only read it. Its classes and elements stay
/// where they are for as long as it lives.
class Registry {
 public:
  /// Null if `problems` holds an error afterwards.
  static std::unique_ptr<Registry> build(const Declarations& declarations, Problems& problems);

  /// Throws an Error that lists every problem.
  static std::unique_ptr<Registry> build(const Declarations& declarations);

  const std::vector<std::unique_ptr<Class>>& classes() const { return classes_; }
  const Class* find_class(std::string_view name) const;
  const Class& class_named(std::string_view name) const;

  /// In the order in which they were declared.
  const std::vector<const Element*>& elements() const { return declared_; }
  std::vector<const Element*> elements_of(std::string_view class_name) const;
  const Element* find_element(std::string_view id) const;
  const Element& element(std::string_view id) const;

  const GameSpec& game() const { return game_; }
  const ScriptFiles& scripts() const { return scripts_; }
  std::span<const SpawnSpec> spawns_of(const std::string& scene) const;

  /// A reload: each element takes the values that it has in `next`, whose classes must be the
  /// same as these. One that `next` lacks can no longer be found. Spawns and scripts are replaced.
  void take_elements_from(const Registry& next);

 private:
  Registry() = default;

  void reserve_ids(const std::vector<ElementSpec>& specs, Problems& problems);
  void add_class(const ClassSpec& spec, Problems& problems);
  void fill_element(const ElementSpec& spec, Element& element, Problems& problems);
  void check_game(Problems& problems);
  std::string suggest_element(std::string_view id);

  std::vector<std::unique_ptr<Class>> classes_;
  std::map<std::string_view, const Class*> classes_by_name_;
  std::deque<Element> elements_;  ///< With those that a reload removed: rules may point at them.
  absl::flat_hash_map<std::string_view, Element*> elements_by_id_;
  std::vector<const Element*> declared_;
  GameSpec game_;
  ScriptFiles scripts_;
  std::map<std::string, std::vector<SpawnSpec>> spawns_;
  size_t comparisons_ = 0;  ///< Spent on suggestions.
};

}  // namespace throng
