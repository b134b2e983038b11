#include "throng/core/objects.hpp"

namespace throng {
namespace {

std::optional<uint32_t> member_number(const Class& type, const MemberName& member) {
  if (const Field* field = type.properties().find(member)) return field->index;

  const RecordType* record = type.find_record(member.name);
  if (record && member.key == key_for(member.name, std::nullopt)) return record->member;
  return std::nullopt;
}

}  // namespace

Objects::Objects(const Registry& registry, IdSource ids) : registry_(registry), ids_(ids) {
  for (const auto& type : registry.classes()) {
    observers_.emplace_back(type->member_count());
    std::vector<Setter>& setters = setters_.emplace_back();
    for (const Field& field : type->properties().fields()) {
      const auto key = static_cast<size_t>(field.key);
      if (setters.size() <= key) setters.resize(key + 1);
      setters[key] = {.field = &field,
                      .offset = field.offset,
                      .member = field.index,
                      .saved = type->saved().contains(field.index)};
    }
  }
}

Object& Objects::create(const Class& type, ObjectId id) {
  static const Property<std::string> class_name({}, "ClassName");

  Object& object = adopt(type, type.properties().defaults(), id);
  if (const Field* field = type.properties().find(class_name)) object.restore(*field, type.name());
  return object;
}

Object& Objects::create(const Element& prototype, ObjectId id) {
  Object& object = adopt(prototype.type(), prototype.slots(), id);
  object.prototype_ = &prototype;
  return object;
}

Object& Objects::adopt(const Class& type, const Slots& slots, ObjectId id) {
  if (!id) id = ids_.next();
  const auto [entry, is_new] = by_id_.try_emplace(id);
  if (!is_new) throw Error("object {} already exists", to_string(id));

  if (free_indices_.empty()) {
    free_indices_.push_back(all_.size());
    all_.emplace_back();
  }
  const uint32_t index = free_indices_.back();
  free_indices_.pop_back();
  all_[index].reset(new Object(*this, type, slots));

  Object& object = *all_[index];
  entry->second = &object;
  object.id_ = id;
  object.setters_ = setters_[type.index()];
  object.cascade_ = &cascade_;
  object.journal_ = &journal_;
  object.index_ = index;
  object.serial_ = ++last_serial_;
  object.class_observers_ = observers_[type.index()].data();
  object.restructured_ = true;
  object.list_as_changed();
  journal_.on_undo([&object] { object.destroy(); });
  return object;
}

Object* Objects::find(ObjectId id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

Subscription Objects::observe_class(const MemberName& member, Observer::Callback callback) {
  // The built-in handles name no class, and observe every class that has the property.
  const bool everywhere = member.class_name.empty();
  if (!everywhere && !member_number(registry_.class_named(member.class_name), member)) {
    throw Error("{} has no {} of the type that this program was built with", member.class_name,
                member.name);
  }

  const auto observer = std::make_shared<Observer>(std::move(callback));
  for (const auto& type : registry_.classes()) {
    const auto number = member_number(*type, member);
    if (!number || (!everywhere && !type->is_a(member.class_name))) continue;

    ObserverList& list = observers_[type->index()][*number];
    append_observer(list, observer);
    if (!type->property_at(*number)) continue;
    Setter& setter = setters_[type->index()][static_cast<size_t>(member.key)];
    setter.observed = true;
    setter.only_observer = list.size() == 1 ? observer.get() : nullptr;
  }
  return Subscription(observer);
}

void Objects::append_observer(ObserverList& list, std::shared_ptr<Observer> observer) {
  journal_.on_undo([observer] { observer->cancelled = true; });

  // Cancelled observers go before the list would grow, or when a sample suggests that there are
  // many, unless one of them may be running.
  const bool is_due =
      list.size() == list.capacity() || (!list.empty() && list[list.size() / 2]->cancelled);
  if (is_due && cascade_.at_rest()) {
    std::erase_if(list, [](const auto& entry) { return entry->cancelled; });
    list.reserve(2 * list.size());
  }
  list.push_back(std::move(observer));
}

void Objects::end_tick() {
  ensure(cascade_.at_rest(), "a tick does not end inside an observer");
  for (Object* object : changed_) {
    if (object->alive_) {
      object->changes_.clear();
      object->listed_ = false;
      object->restructured_ = false;
    } else {
      free_indices_.push_back(object->index_);
      all_[object->index_].reset();
    }
  }
  changed_.clear();
}

}  // namespace throng
