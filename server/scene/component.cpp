#include "throng/scene/component.hpp"

#include <map>

#include <cxxabi.h>

#include "throng/scene/node.hpp"

namespace throng {

Object& Component::object() const {
  return node_->object();
}

Scene& Component::scene() const {
  return node_->scene();
}

void Component::set_awake(bool awake) {
  const bool was_awake = std::exchange(awake_, awake);
  if (!node_) return;
  node_->relist(*this);
  node_->journal().on_undo([this, was_awake] { set_awake(was_awake); });
}

std::string_view Component::name_of(std::type_index type) {
  thread_local std::map<std::type_index, std::string> names;
  std::string& name = names[type];
  if (name.empty()) {
    const std::unique_ptr<char, void (*)(void*)> readable(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    name = readable.get();
  }
  return name;
}

}  // namespace throng
