#include "throng/world/gm_relay.hpp"

#include <fmt/format.h>

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/net/messages.hpp"
#include "throng/store/search.hpp"

namespace throng {
namespace {

using Target = gm::Command::Target;

/// Longer than a visit may take.
constexpr Duration answer_time = 20s;

const std::string& target_of(const GmJob& job) {
  return job.arguments.at(job.command.parameters().front().name);
}

GmOutcome not_found(const GmJob& job) {
  if (job.command.target() == Target::None)
    return GmOutcome::refusal("no game has that command", 404);
  const char* what = job.command.target() == Target::Scene ? "loaded scene" : "character or object";
  return GmOutcome::refusal(fmt::format("there is no {} {}", what, in_quotes(target_of(job))), 404);
}

/// Whoever tries again should know which games would then do it twice.
GmOutcome refusal_by_some(const std::string& why, const std::vector<std::string>& done_on) {
  if (done_on.empty()) return GmOutcome::refusal(why);
  return GmOutcome::refusal(
      fmt::format("{}; but it was done on {}", why, fmt::join(done_on, ", ")));
}

/// Lists are joined, with the name of the game in each row. Otherwise one answer stands for all.
void join(gm::Json& all, gm::Json one, const std::string& game) {
  if (!one.is_array() || (!all.is_null() && !all.is_array())) {
    if (all.is_null()) all = std::move(one);
    return;
  }
  if (all.is_null()) all = gm::Json::array();
  for (gm::Json& row : one) {
    if (row.is_object()) row["game"] = game;
    all.push_back(std::move(row));
  }
}

}  // namespace

void GmRelay::take_catalogue(const std::string& json) {
  const auto parsed = gm::Json::parse(json);
  catalogue_ = {{}, parsed.at("words")};
  for (const gm::Json& each : parsed.at("commands")) {
    const gm::Command command = gm::Command::from_json(each);
    catalogue_.commands.emplace(command.name(), command);
  }
}

void GmRelay::run(GmJob job) {
  // At random, so that an answer meant for world's last run matches nothing.
  const uint64_t number = host_.random();
  const Target target = job.command.target();
  wire::GmOrder order;
  if (target == Target::Scene) order.set_scene(target_of(job));

  errands_.emplace(number, Errand{std::move(job), host_.now() + answer_time});
  target == Target::Object ? locate(number) : send(number, order, std::nullopt);
}

void GmRelay::locate(uint64_t number) {
  const std::string text = target_of(errands_.at(number).job);
  sql_.run([text](Sql& sql) { return search::object(sql, text); },
           [this, number, text](const Result<std::optional<search::Found>>& found) {
             if (!errands_.contains(number)) return;
             if (!found) return finish(number, GmOutcome::refusal(found.error(), 503));

             wire::GmOrder order;
             if (const std::optional<search::Found>& stored = *found) {
               to_wire(stored->id, *order.mutable_object());
               to_wire(stored->root, *order.mutable_root());
               return send(number, order, stored->owner);
             }
             const auto id = parse_value(text, Type::Object);
             if (!id || !std::get<ObjectId>(*id))
               return finish(number, not_found(errands_.at(number).job));
             to_wire(std::get<ObjectId>(*id), *order.mutable_object());
             send(number, order, std::nullopt);
           });
}

/// An order about a stored object goes to its `owner`, or to any one game if that is 0. Any other
/// order goes to every game.
void GmRelay::send(uint64_t number, wire::GmOrder order, std::optional<uint64_t> owner) {
  Errand& errand = errands_.at(number);
  order.set_number(number);
  order.set_command(errand.job.command.name());
  order.set_line(errand.job.line);
  order.set_operator_name(errand.job.operator_name);
  wire::ClusterMessage message;
  *message.mutable_gm_order() = std::move(order);

  errand.is_stored = owner.has_value();
  for (const auto& [link, member] : members_) {
    const bool is_any = owner == 0 && member.status.open() && errand.awaited.empty();
    if (member.peer.role != wire::GAME) continue;
    if (owner && !is_any && member.peer.incarnation != owner) continue;
    errand.awaited.insert(link);
    peers_.send(link, message);
  }
  if (!errand.awaited.empty()) return;

  // Its owner may be dead, and not yet revoked.
  if (!errand.is_stored) return finish(number, GmOutcome::refusal("no game is running", 503));
  errand.retry_at = host_.now() + 250ms;
}

void GmRelay::on_answer(const Peer& game, const wire::GmAnswer& answer) {
  const auto found = errands_.find(answer.number());
  if (found == errands_.end() || found->second.awaited.erase(game.link) == 0) return;

  Errand& errand = found->second;
  if (answer.outcome() == wire::GmAnswer::REFUSED) {
    errand.refusal = answer.text();
  } else if (answer.outcome() == wire::GmAnswer::DONE) {
    errand.done_on.push_back(game.name);
    if (!errand.outcome) errand.outcome.emplace().changes = answer.changes();
    if (errand.job.command.target() == Target::None) {
      join(errand.outcome->result, gm::Json::parse(answer.text()), game.name);
    } else {
      errand.outcome->result = gm::Json::parse(answer.text());
    }
  }
  if (!errand.awaited.empty()) return;

  if (errand.refusal)
    return finish(answer.number(), refusal_by_some(*errand.refusal, errand.done_on));
  if (errand.outcome) return finish(answer.number(), *errand.outcome);
  if (!errand.is_stored) return finish(answer.number(), not_found(errand.job));
  errand.retry_at = host_.now();
}

void GmRelay::on_left(const Peer& game) {
  for (auto next = errands_.begin(); next != errands_.end();) {
    const auto& [number, errand] = *next++;
    if (!errand.awaited.contains(game.link)) continue;
    finish(number, GmOutcome::refusal(
                       game.name + " was lost; the command may or may not have taken effect", 503));
  }
}

void GmRelay::tick() {
  for (auto next = errands_.begin(); next != errands_.end();) {
    auto& [number, errand] = *next++;
    if (host_.now() >= errand.deadline) {
      finish(number,
             GmOutcome::refusal("no answer came in time; the command may yet take effect", 504));
    } else if (errand.retry_at && host_.now() >= errand.retry_at) {
      errand.retry_at.reset();
      locate(number);
    }
  }
}

void GmRelay::finish(uint64_t number, GmOutcome outcome) {
  errands_.extract(number).mapped().job.done(std::move(outcome));
}

}  // namespace throng
