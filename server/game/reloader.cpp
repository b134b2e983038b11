#include "throng/game/reloader.hpp"

#include "throng/data/tag_forms.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/runtime/log.hpp"

namespace throng {
namespace {

constexpr size_t most_waiting_reloads = 2;

/// All that is said of a class but its descriptions, in the order of its slots.
std::vector<std::string> declaration_of(const Class& type) {
  std::vector<std::string> words = type.spec().components;
  words.push_back(type.spec().parent);
  const auto add = [&](const auto& spec) {
    words.push_back(spec.name);
    for (const Attribute& attribute : attributes_of(spec)) {
      if (attribute.name != "Desc") words.push_back(attribute.name + '=' + attribute.text);
    }
  };
  for (const Field& property : type.properties().fields()) add(property);
  for (const RecordSpec& record : type.spec().records) {
    add(record);
    for (const FieldSpec& column : record.columns) add(column);
  }
  return words;
}

std::string content_of(const Registry& registry, const Element& element) {
  std::string text = element.id() + '\0' + element.type().name() + '\0';
  for (const Field& field : element.type().properties().fields()) {
    text.append(to_string(element.slots().value(field))).push_back('\0');
  }
  for (const SpawnSpec& spawn : registry.spawns_of(element.id())) {
    text += spawn.name + '\0' + spawn.prototype + '\0' + to_string(spawn.position) + '\0';
  }
  return text;
}

/// One of the `ids` that the object needs, if there is one.
std::optional<std::string> needed_by(const Object& object, const std::set<std::string>& ids) {
  std::optional<std::string> needed;
  if (object.prototype() && ids.contains(object.prototype()->id()))
    needed = object.prototype()->id();

  const auto look = [&](const Layout& layout, const Slots& slots) {
    for (const Field& field : layout.fields()) {
      if (has(field.flags, Flags::Ref) && ids.contains(slots.get<std::string>(field))) {
        needed = slots.get<std::string>(field);
      }
    }
  };
  look(object.type().properties(), object.slots());
  for (const RecordType& record : object.type().records()) {
    object.table(record).each(
        [&](uint32_t, const RowData& row) { look(record.columns, row.cells); });
  }
  return needed;
}

}  // namespace

void check_only_elements_differ(const Registry& live, const Registry& next) {
  const auto refuse = [](const std::string& what) {
    throw Error("{} has changed; only elements, spawns and scripts reload, so restart the games",
                what);
  };
  for (const auto& type : next.classes()) {
    const Class* same = live.find_class(type->name());
    if (!same || declaration_of(*same) != declaration_of(*type))
      refuse("the class " + type->name());
  }
  if (live.classes().size() != next.classes().size()) refuse("the list of classes");
  if (live.game().rules != next.game().rules ||
      live.game().player_class != next.game().player_class) {
    refuse("<Game>");
  }
}

Reloader::Reloader(Host& host, Peers& peers, Game& game, Registry& registry, LoadRegistry load)
    : peers_(peers),
      game_(game),
      registry_(registry),
      lane_(host, "reload", std::make_unique<LoadRegistry>(std::move(load)), most_waiting_reloads) {
}

void Reloader::take(const wire::Reload& order) {
  if (order.step() == wire::Reload::CHECK) return check(order.number());
  if (order.number() != checking_) return;

  checking_ = 0;
  const auto apply = std::exchange(apply_, nullptr);
  if (!apply || order.step() != wire::Reload::APPLY) return;

  apply();
  applied_ = order.number();
  log::info("reloaded the game data");
  on_applied();
  answer(applied_, {});
}

void Reloader::check(uint64_t number) {
  checking_ = number;
  apply_ = nullptr;

  // The worker may read the live elements: they change only once its last job is done.
  const auto read = [&live = registry_](const LoadRegistry& load) {
    return compare(live, load().or_throw());
  };
  lane_.run(read, [this, number](Result<Candidate> candidate) {
    if (number != checking_) return;
    wire::ReloadAnswer summary = candidate ? candidate->summary : wire::ReloadAnswer();
    try {
      apply_ = prepare(std::move(candidate).or_throw());
    } catch (const std::exception& error) {
      summary.set_refusal(error.what());
    }
    answer(number, std::move(summary));
  });
}

Reloader::Candidate Reloader::compare(const Registry& live, std::shared_ptr<const Registry> next) {
  check_only_elements_differ(live, *next);
  Candidate candidate{std::move(next)};
  wire::ReloadAnswer& summary = candidate.summary;

  std::string all = candidate.registry->game().start_scene;
  for (const Element* element : candidate.registry->elements()) {
    const std::string content = content_of(*candidate.registry, *element);
    const Element* before = live.find_element(element->id());
    if (!before) summary.set_added(summary.added() + 1);
    if (before && content_of(live, *before) != content) summary.set_changed(summary.changed() + 1);
    all += content;
  }
  const ScriptFiles& scripts = candidate.registry->scripts();
  for (const auto& [path, text] : scripts) {
    const auto before = live.scripts().find(path);
    if (before == live.scripts().end()) summary.set_added(summary.added() + 1);
    if (before != live.scripts().end() && before->second != text)
      summary.set_changed(summary.changed() + 1);
    all.append(path).append(1, '\0').append(text).append(1, '\0');
  }
  for (const auto& [path, text] : live.scripts()) {
    if (!scripts.contains(path)) summary.set_removed(summary.removed() + 1);
  }
  summary.set_digest(crypto::sign("elements", all));

  for (const Element* element : live.elements()) {
    const Element* after = candidate.registry->find_element(element->id());
    if (!after) summary.set_removed(summary.removed() + 1);
    if (!after || after->type().name() != element->type().name())
      candidate.removed.insert(element->id());
  }
  return candidate;
}

std::function<void()> Reloader::prepare(const Candidate& candidate) {
  check_none_is_needed(candidate.removed);
  return
      [this, next = candidate.registry, change_rules = game_.prepare_reload(*candidate.registry)] {
        registry_.take_elements_from(*next);
        change_rules();
      };
}

void Reloader::check_none_is_needed(std::set<std::string> removed) {
  Problems problems;
  const auto refuse = [&](const std::string& id, const std::string& user) {
    if (removed.erase(id) > 0)
      problems.error({}, "the element {} is gone, but {} needs it", id, user);
  };
  for (const Scene* scene : game_.scenes().all()) {
    if (scene->element()) refuse(scene->element()->id(), "a loaded scene");
  }
  for (uint32_t index = 0; !removed.empty() && index < game_.objects().index_limit(); ++index) {
    const Object* object = game_.objects().at(index);
    if (!object || !object->alive()) continue;
    while (const auto id = needed_by(*object, removed)) refuse(*id, object->describe());
  }
  if (!problems.errors().empty()) throw Error("{}", problems.as_failure().message);
}

void Reloader::answer(uint64_t number, wire::ReloadAnswer summary) {
  summary.set_number(number);
  wire::ClusterMessage message;
  *message.mutable_reload_answer() = std::move(summary);
  peers_.send_to_world(message);
}

void Reloader::describe(wire::Status& status) const {
  status.set_checked_reload(apply_ ? checking_ : 0);
  status.set_applied_reload(applied_);
}

}  // namespace throng
