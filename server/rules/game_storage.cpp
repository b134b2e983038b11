// The part of Game that reaches persistent objects: mail and visits.

#include "throng/core/text.hpp"
#include "throng/rules/game.hpp"
#include "throng/runtime/names.hpp"
#include "throng/store/named_ids.hpp"

namespace throng {
namespace {

constexpr size_t largest_letter = size_t{64} << 10;
constexpr size_t longest_type = 255;

Name checked_name(std::string_view text) {
  auto name = Name::parse(text);
  if (!name) throw Refusal("{}", name.error());
  return *name;
}

}  // namespace

ObjectId Game::id_of(std::string_view class_name, std::string_view name) const {
  return named_ids::of_object(registry().class_named(class_name).name(), checked_name(name).key);
}

ObjectId Game::id_of_scene(std::string_view scene) const {
  scenes_.check_can_load(scene);
  return named_ids::of_scene(scene);
}

void Game::open(std::string_view class_name, std::string_view name,
                std::function<void(Object&, bool)> use, Otherwise otherwise) {
  journal().on_success([this, visit = Visit{id_of(class_name, name), std::move(use),
                                            std::move(otherwise), std::string(class_name),
                                            checked_name(name).text}] { outlet_.visit(visit); });
}

void Game::visit(ObjectId id, std::function<void(Object&)> use, Otherwise otherwise) {
  const auto use_either = [use = std::move(use)](Object& object, bool /*is_new*/) { use(object); };
  journal().on_success(
      [this, visit = Visit{id, use_either, std::move(otherwise)}] { outlet_.visit(visit); });
}

void Game::erase(Object& object) {
  if (!object.pinned() || !named_ids::is_object(object.id())) {
    throw Error("{} was not made by `open`, so it cannot be erased", object.describe());
  }
  journal().count_write(true);
  journal().on_undo([&object] { object.set_pinned(true); });
  object.set_pinned(false);
  object.destroy();
  journal().on_success([this, id = object.id()] { outlet_.on_erased(id); });
}

void Game::find_character(std::string_view name, std::function<void(ObjectId)> found,
                          Otherwise otherwise) {
  journal().on_success([this, text = checked_name(name).text, found, otherwise] {
    outlet_.find_character(text, found, otherwise);
  });
}

void Game::post(ObjectId recipient, Packet letter) {
  if (!recipient) throw Error("mail needs a recipient");
  if (letter.body.size() > largest_letter || letter.type.size() > longest_type) {
    throw Error("a letter is at most {} bytes, and its type's name {}; this {} is {} bytes",
                largest_letter, longest_type, letter.type, letter.body.size());
  }
  if (!outlet_.can_mail()) throw Error("too much mail is waiting for the database");

  journal().count_write(true);
  journal().on_success(
      [this, recipient, letter = std::move(letter)] { outlet_.mail(recipient, letter); });
}

bool Game::deliver(Object& recipient, const Packet& letter) {
  const Answer answer = attempt_whole("mail", &recipient, [&] {
    const auto handler = mail_handlers_.find(letter.type);
    if (handler == mail_handlers_.end()) throw Error("no rule takes {}", in_quotes(letter.type));
    journal().count_write(true);
    handler->second(recipient, letter.body);
  });
  return answer.kind == Answer::Kind::Done;
}

}  // namespace throng
