#include "throng/game/gm_desk.hpp"

#include "throng/game/snapshot.hpp"
#include "throng/net/messages.hpp"

namespace throng {

void GmDesk::announce() {
  gm::Json catalogue;
  for (const auto& [name, entry] : game_.commands().all()) {
    catalogue["commands"].push_back(entry.command.to_json());
  }

  gm::Json& words = catalogue["words"];
  const Registry& registry = game_.registry();
  const Class& player = registry.class_named(registry.game().player_class);
  for (uint32_t member = 0; member < player.member_count(); ++member) {
    words["PROPERTY"].push_back(player.member_name(member));
  }
  for (const Element* element : registry.elements()) {
    if (element->is_a(scene_class)) words["SCENE"].push_back(element->id());
    if (element->has(builtin::position)) words["PROTOTYPE"].push_back(element->id());
  }
  words["KIND"] = gm::Json(words["SCENE"]);
  words["WHAT"] = gm::Json(words["PROPERTY"]);

  wire::ClusterMessage message;
  message.set_gm_catalogue(catalogue.dump());
  peers_.send_to_world(message);
}

void GmDesk::take(const wire::GmOrder& order) {
  const auto refuse = [this, order](const std::string& why) {
    answer(order, why == in_play_elsewhere ? wire::GmAnswer::NOT_HERE : wire::GmAnswer::REFUSED,
           why);
  };
  const ObjectId id = from_wire(order.object());
  if (order.has_root()) {
    const auto use = [this, order, id](Object& /*root*/) {
      Object* object = game_.objects().find(id);
      if (!object) throw Refusal("it has just been destroyed or moved");
      carry_out(order, object, nullptr);
    };
    return game_.visit(from_wire(order.root()), use, refuse);
  }

  Object* object = game_.objects().find(id);
  Scene* scene = game_.scenes().find(order.scene());
  if ((id && !object) || (order.has_scene() && !scene) ||
      !game_.commands().all().contains(order.command())) {
    return answer(order, wire::GmAnswer::NOT_HERE, {});
  }
  const auto outcome =
      game_.attempt_whole("a GM command", object, [&] { carry_out(order, object, scene); });
  if (outcome.kind != Game::Answer::Kind::Done) refuse(outcome.text);
}

void GmDesk::carry_out(const wire::GmOrder& order, Object* object, Scene* scene) {
  const auto entry = game_.commands().all().find(order.command());
  if (entry == game_.commands().all().end())
    throw Refusal("the game that has it lacks that command");
  const auto& [command, handler] = entry->second;
  const Object* audited = command.role() == gm::Role::Viewer ? nullptr : object;
  Snapshot before(audited);

  std::string result;
  try {
    const GmCall call{game_, command.bind(order.line()).or_throw(), order.operator_name(), object,
                      scene};
    result = handler(call).dump();
  } catch (const std::exception& error) {
    throw Refusal("{}", error.what());
  }

  // After the observers, whose changes are the command's too.
  const bool waits = game_.rule_has_stored() || (object && object->root().pinned());
  game_.objects().journal().on_success([=, this, before = std::move(before)] {
    const auto finish = [this, order, result, changes = before.changes_to(Snapshot(audited))] {
      answer(order, wire::GmAnswer::DONE, result, changes);
    };
    waits ? keeper_.after_commit(finish) : finish();
  });
}

void GmDesk::answer(const wire::GmOrder& order, wire::GmAnswer::Outcome outcome,
                    const std::string& text, const std::string& changes) {
  wire::ClusterMessage message;
  wire::GmAnswer& reply = *message.mutable_gm_answer();
  reply.set_number(order.number());
  reply.set_outcome(outcome);
  reply.set_text(text);
  reply.set_changes(changes);
  peers_.send_to_world(message);
}

}  // namespace throng
