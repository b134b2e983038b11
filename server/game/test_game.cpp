#include "throng/game/test_game.hpp"

#include "throng/core/text.hpp"
#include "throng/game/reloader.hpp"

namespace throng {
namespace {

/// As a journey to another game does.
void forget_unstored(Object& object) {
  const Class& type = object.type();
  const Slots& fresh =
      object.prototype() ? object.prototype()->slots() : type.properties().defaults();
  const auto lasts = [](Flags flags) { return has(flags, Flags::Save | Flags::Cache); };
  for (const Field& field : type.properties().fields()) {
    if (!lasts(field.flags) && field.name != builtin::name.name)
      object.restore(field, fresh.value(field));
  }
  for (const RecordType& record : type.records()) {
    if (lasts(record.flags)) continue;
    object.objects().journal().without_observers([&] { Record(object, record).clear(); });
  }
}

}  // namespace

TestGame::TestGame(std::filesystem::path data, const ScriptFiles& more_scripts)
    : data_(std::move(data)),
      more_scripts_(more_scripts),
      registry_(RuleSet::load_registry(data_, more_scripts).or_throw()),
      game_(*registry_, *this, Time(), 1, 2,
            [this](const std::string& text) { failures.push_back(text); }) {
  RuleSet::install_all(game_);
}

Scene& TestGame::shared_scene(const std::string& name) {
  return game_.scenes().host(name, {});
}

Object& TestGame::add_player(const std::string& name) {
  Object& player = game_.objects().create(registry_->class_named(registry_->game().player_class));
  if (const Field* field = player.type().properties().find(builtin::name))
    player.restore(*field, name);
  player.set_pinned(true);
  game_.admit(player, shared_scene(registry_->game().start_scene), {}, true);
  return player;
}

void TestGame::remove_player(Object& player) {
  game_.see_off(player);
  player.set_pinned(false);
  player.destroy();
}

void TestGame::pass(Duration duration) {
  for (const Time end = game_.now() + duration; game_.now() < end;) tick();
}

void TestGame::tick() {
  for (const auto& errand : std::exchange(errands_, {})) errand();
  for (const Sent& letter : std::exchange(letters_, {})) {
    Object* recipient = game_.objects().find(letter.to);
    if (!recipient || !game_.deliver(*recipient, letter.packet)) letters_.push_back(letter);
  }
  game_.update(game_.now() + 50ms);
  for (Object* player : game_.players()) follow(*player);
  game_.end_tick();
}

/// One whose scene has been unloaded goes to the last shared scene that it was in.
void TestGame::follow(Object& player) {
  std::string& home = homes_.try_emplace(player.id(), registry_->game().start_scene).first->second;
  const Node* node = player.find_node();
  if (!node) return game_.travel(player, shared_scene(home));
  if (!node->scene().is_instance()) home = node->scene().name();
}

void TestGame::reload() {
  const auto next = RuleSet::load_registry(data_, more_scripts_).or_throw();
  check_only_elements_differ(*registry_, *next);
  const auto apply = game_.prepare_reload(*next);
  registry_->take_elements_from(*next);
  apply();
}

void TestGame::transfer(Object& player, const Destination& destination) {
  errands_.emplace_back([this, handle = Handle(player), destination] {
    if (!handle) return;
    const auto& [scene, position, is_instance] = destination;
    follow(*handle);
    game_.see_off(*handle);
    game_.transact([&] { handle->each_in_tree(forget_unstored); });
    game_.admit(*handle, is_instance ? game_.scenes().load_instance(scene) : shared_scene(scene),
                position, false);
  });
}

void TestGame::kick(Object& player, const std::string& /*reason*/) {
  errands_.emplace_back([this, handle = Handle(player)] {
    if (handle) remove_player(*handle);
  });
}

void TestGame::load_scene(const std::string& scene) {
  errands_.emplace_back([this, scene] { shared_scene(scene); });
}

void TestGame::visit(Visit visit) {
  const auto use = [this, visit] {
    if (Object* object = game_.objects().find(visit.id)) return visit.use(*object, false);
    if (visit.class_name.empty()) throw Refusal("there is no such object");

    Object& made = game_.objects().create(registry_->class_named(visit.class_name), visit.id);
    if (const Field* field = made.type().properties().find(builtin::name))
      made.restore(*field, visit.name);
    made.set_pinned(true);
    game_.objects().journal().on_undo([&made] { made.set_pinned(false); });
    visit.use(made, true);
  };
  errands_.emplace_back(
      [this, use, otherwise = visit.otherwise] { game_.call_back("a visit", use, otherwise); });
}

void TestGame::find_character(const std::string& name, std::function<void(ObjectId)> found,
                              Otherwise otherwise) {
  const auto search = [this, name, found] {
    for (const Object* player : game_.players()) {
      const bool is_it =
          player->has(builtin::name) && fold_case(player->get(builtin::name)) == fold_case(name);
      if (is_it) return found(player->id());
    }
    throw Refusal("there is no character {}", name);
  };
  errands_.emplace_back(
      [this, search, otherwise] { game_.call_back("find_character", search, otherwise); });
}

}  // namespace throng
