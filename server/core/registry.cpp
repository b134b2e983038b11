#include "throng/core/registry.hpp"

#include "throng/core/class_builder.hpp"
#include "throng/core/spelling.hpp"
#include "throng/core/text.hpp"

namespace throng {
namespace {

constexpr size_t longest_element_id = 128;

/// An empty cell of a number or a vector is an omitted value.
bool is_omitted(const Field& field, const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text && field.type != Type::String && trim(*text).empty();
}

void set_if_present(const Class& type, Slots& slots, const char* name, const std::string& text) {
  const Field* field = type.properties().find(name);
  if (field && field->type == Type::String) slots.set(*field, text);
}

}  // namespace

const Element* follow_ref(const Slots& slots, const Field& field) {
  const std::string& id = slots.get<std::string>(field);
  return id.empty() ? nullptr : &field.registry->element(id);
}

std::unique_ptr<Registry> Registry::build(const Declarations& declarations, Problems& problems) {
  std::unique_ptr<Registry> registry(new Registry);
  registry->game_ = declarations.game;
  registry->spawns_ = declarations.spawns;
  registry->scripts_ = declarations.scripts;

  // Ids come first, because a Default or an element may hold a Ref to any element.
  registry->reserve_ids(declarations.elements, problems);
  for (const ClassSpec& spec : declarations.classes) registry->add_class(spec, problems);
  for (size_t i = 0; i < declarations.elements.size(); ++i) {
    registry->fill_element(declarations.elements[i], registry->elements_[i], problems);
  }
  registry->check_game(problems);

  if (!problems.errors().empty()) return nullptr;
  return registry;
}

std::unique_ptr<Registry> Registry::build(const Declarations& declarations) {
  Problems problems;
  auto registry = build(declarations, problems);
  if (!registry) throw Error("{}", problems.as_failure().message);
  return registry;
}

void Registry::reserve_ids(const std::vector<ElementSpec>& specs, Problems& problems) {
  elements_by_id_.reserve(specs.size());
  for (const ElementSpec& spec : specs) {
    if (spec.id.empty() || spec.id.size() > longest_element_id || printable(spec.id) != spec.id) {
      problems.error(spec.place, "element {}: an id is 1 to {} bytes of printable UTF-8",
                     in_quotes(spec.id), longest_element_id);
    }
    Element& element = elements_.emplace_back();
    element.id_ = spec.id;
    element.place_ = spec.place;
    if (const auto [first, is_new] = elements_by_id_.emplace(element.id_, &element); is_new) {
      declared_.push_back(&element);
    } else {
      problems.error(spec.place, "element {} is already declared at {}", spec.id,
                     first->second->place_);
    }
  }
}

std::string Registry::suggest_element(std::string_view id) {
  // Each search reads every id, and there may be a mistake for each of them too.
  constexpr size_t most_comparisons = 5'000'000;
  comparisons_ += elements_.size();
  if (comparisons_ > most_comparisons) return {};
  return did_you_mean(id, declared_, &Element::id);
}

void Registry::add_class(const ClassSpec& spec, Problems& problems) {
  if (const Class* twin = find_class(spec.name)) {
    problems.error(spec.place, "class {} is already declared at {}", spec.name, twin->spec().place);
    return;
  }
  const Class* parent = find_class(spec.parent);
  if (!parent && !spec.parent.empty()) {
    problems.error(spec.place, "class {}: its parent {} must be declared before it", spec.name,
                   spec.parent);
  }
  const auto& added = classes_.emplace_back(build_class(spec, parent, *this, problems));
  classes_by_name_.emplace(added->name(), added.get());
}

void Registry::fill_element(const ElementSpec& spec, Element& element, Problems& problems) {
  const Class* type = find_class(spec.class_name);
  if (!type) {
    problems.error(spec.place, "element {}: there is no class {}", spec.id, spec.class_name);
    return;
  }

  Slots slots = type->properties().defaults();
  BitSet given;
  for (const auto& [name, value] : spec.values) {
    const auto refuse = [&, &property = name](const std::string& why) {
      problems.error(spec.place_of(property), "element {}: {}", spec.id, why);
    };
    const Field* field = type->properties().match(name);
    if (!field) {
      refuse(fmt::format("{} has no property {}{}", type->name(), name,
                         did_you_mean(name, type->properties().fields(), &Field::name)));
    } else if (given.contains(field->index)) {
      refuse(field->name + " is given twice");
    } else if (auto admitted = field->admit(value)) {
      given.insert(field->index);
      slots.set_value(*field, *admitted);
    } else if (!is_omitted(*field, value)) {
      const bool is_ref = has(field->flags, Flags::Ref);
      refuse(fmt::format("{}: {}{}", field->name, admitted.error(),
                         is_ref ? suggest_element(to_string(value)) : ""));
    }
  }
  set_if_present(*type, slots, "ClassName", type->name());
  set_if_present(*type, slots, "ID", spec.id);
  set_if_present(*type, slots, "ConfigID", spec.id);

  element.class_ = type;
  element.slots_ = std::move(slots);
}

void Registry::check_game(Problems& problems) {
  const auto scenes = elements_of(scene_class);
  if (game_.start_scene.empty()) {
    if (!scenes.empty()) game_.start_scene = scenes.front()->id();
  } else if (!std::ranges::contains(scenes, game_.start_scene, &Element::id)) {
    problems.error(game_.place, "StartScene {} is not an element of the class Scene{}",
                   game_.start_scene, did_you_mean(game_.start_scene, scenes, &Element::id));
  }

  for (const auto& [scene, spawns] : spawns_) {
    for (const SpawnSpec& spawn : spawns) {
      if (find_element(spawn.prototype)) continue;
      problems.error(spawn.place, "ConfigID {} names no element{}", in_quotes(spawn.prototype),
                     suggest_element(spawn.prototype));
    }
  }
}

void Registry::take_elements_from(const Registry& next) {
  const auto before = std::exchange(elements_by_id_, {});
  declared_.clear();
  for (const Element* successor : next.declared_) {
    const Class* type = find_class(successor->type().name());
    const auto found = before.find(successor->id());
    const bool is_known = found != before.end() && found->second->class_ == type;

    Element& element = is_known ? *found->second : elements_.emplace_back(*successor);
    element.class_ = type;
    element.slots_ = successor->slots_;
    element.place_ = successor->place_;
    elements_by_id_.emplace(element.id_, &element);
    declared_.push_back(&element);
  }
  spawns_ = next.spawns_;
  scripts_ = next.scripts_;
  game_ = next.game_;
}

const Class* Registry::find_class(std::string_view name) const {
  const auto found = classes_by_name_.find(name);
  return found == classes_by_name_.end() ? nullptr : found->second;
}

const Class& Registry::class_named(std::string_view name) const {
  const Class* found = find_class(name);
  if (!found) throw Error("there is no class {}", in_quotes(name));
  return *found;
}

std::vector<const Element*> Registry::elements_of(std::string_view class_name) const {
  std::vector<const Element*> found;
  for (const Element* element : declared_) {
    if (element->class_ && element->is_a(class_name)) found.push_back(element);
  }
  return found;
}

const Element* Registry::find_element(std::string_view id) const {
  const auto found = elements_by_id_.find(id);
  return found == elements_by_id_.end() ? nullptr : found->second;
}

const Element& Registry::element(std::string_view id) const {
  const Element* found = find_element(id);
  if (!found) throw Error("there is no element {}", in_quotes(id));
  return *found;
}

std::span<const SpawnSpec> Registry::spawns_of(const std::string& scene) const {
  const auto found = spawns_.find(scene);
  if (found == spawns_.end()) return {};
  return found->second;
}

}  // namespace throng
