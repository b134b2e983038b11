#include "customer.hpp"

#include "bank.hpp"
#include "bank.pb.h"

namespace throng::sim {
namespace {

using bank::Deed;

/// Each as often as it is listed.
constexpr std::array repertoire{
    Deed::TRADE, Deed::TRADE, Deed::TRADE,  Deed::TRADE,  Deed::STASH,    Deed::STASH,
    Deed::GIFT,  Deed::GIFT,  Deed::GIFT,   Deed::TITHE,  Deed::DUES,     Deed::DEPOSIT,
    Deed::ROB,   Deed::LOOT,  Deed::TRAVEL, Deed::TRAVEL, Deed::TELEPORT, Deed::APPLAUD};
constexpr std::array rarities{Deed::DISBAND, Deed::DELVE, Deed::COLLAPSE};

}  // namespace

Customer::Customer(Realm& realm, Auditor& auditor, std::string name, const std::string& machine)
    : realm_(realm),
      dice_(realm.timeline),
      auditor_(auditor),
      name_(std::move(name)),
      machine_(realm.add_machine(machine)),
      client_(machine_, {realm.login(), dice_.chance(0.3) ? wire::NAMED : wire::COMPACT}) {
  const auto show = [this](Object& object) {
    if (object.has(bank_game::deeds)) auditor_.on_shown(object.id(), object.get(bank_game::deeds));
  };
  client_.world().on_enter = show;
  client_.world().observe(bank_game::deeds,
                          [show](Object& object, int64_t, int64_t) { show(object); });
  client_.on<bank::Receipt>([this](const bank::Receipt& receipt, Object* /*source*/) {
    auditor_.on_shown(client_.arrival().character, receipt.deeds());
  });

  client_.on_arrival = [this](const Client::Arrival& at) { auditor_.add_character(at.character); };
  client_.on_correction = [this](Vector3 position) { position_ = position; };
  client_.on_resumed = [this] { ++resumes_; };
  client_.on_disconnect = [this](const wire::Problem& why) {
    if (std::exchange(entered_, false) && why.code() != wire::Problem::REPLACED) {
      auditor_.fail(fmt::format("{} was disconnected for good: {}", name_, why.text()));
    }
    next_login_ = dice_.now() + dice_.between(500ms, 5s);
  };
  act();
}

void Customer::go_away() {
  away_ = true;
  entered_ = false;
  client_.disconnect();
}

void Customer::act() {
  if (away_) return;
  machine_.after(dice_.between(20ms, 500ms), [this] { act(); });
  if (!entered_) return log_in();
  if (resting_ || !playing()) return;

  if (dice_.chance(0.015)) {
    entered_ = false;
    next_login_ = dice_.now() + dice_.between({}, 3s);
    // Often with a deed still on its way.
    do_deed();
    return client_.disconnect();
  }
  const auto stride = [&] { return (static_cast<float>(dice_.below(41)) - 20) / 10; };
  client_.move(position_ = position_ + Vector3{stride(), 0, stride()});
  do_deed();
}

void Customer::log_in() {
  if (entering_ || dice_.now() < next_login_) return;
  entering_ = true;
  const auto finish = [this](const Answer<>& answer) {
    entering_ = false;
    entered_ = static_cast<bool>(answer);
  };
  client_.log_in_with_token(realm_.token_for(name_), [this, finish](const Answer<>& answer) {
    if (!answer) return finish(answer);
    client_.play(name_, finish);
  });
}

void Customer::do_deed() {
  Deed deed;
  deed.set_kind(dice_.chance(0.04) ? dice_.pick(rarities) : dice_.pick(repertoire));
  deed.set_amount(1 + static_cast<int64_t>(dice_.below(20)));
  switch (deed.kind()) {
    case Deed::TITHE:
    case Deed::TRAVEL: deed.set_other(dice_.pick(bank_game::scenes)); break;
    case Deed::DUES:
    case Deed::DEPOSIT:
    case Deed::DISBAND: deed.set_other(dice_.pick(bank_game::guilds)); break;
    default: deed.set_other(to_string(dice_.pick(auditor_.characters())));
  }

  client_.call<bank::Receipt>(deed, [this](const Answer<bank::Receipt>& answer) {
    if (!answer) return;
    ++deeds_done_;
    const Value object = parse_value(answer.value.object(), Type::Object).or_throw();
    auditor_.on_shown(std::get<ObjectId>(object), answer.value.deeds());
  });
}

}  // namespace throng::sim
