#include "throng/bots/adventurer.hpp"

#include "demo.pb.h"

namespace throng {
namespace {

// By name, because the generated handles are made by the program that runs these bots.
namespace sample {
const Property<int64_t> health({}, "Health");
const Property<int64_t> gold({}, "Gold");
const Property<ObjectId> owner({}, "Owner");
const Property<std::string> leads({}, "Leads");
const Column<std::string> item{"Item"};
}  // namespace sample

constexpr float stride = 0.55F;
constexpr float arms_length = 2.2F;
constexpr int turns_in_cooldown = 9;
constexpr int most_turns_for_errand = 300;

struct Ware {
  const char* merchant;
  const char* item;
  int64_t price;
};

/// In the order in which to buy them, so that the best is put on last.
constexpr std::array<Ware, 5> wares{{{"Grocer", "Whistle", 30},
                                     {"Smith", "Dagger", 40},
                                     {"Smith", "Jerkin", 60},
                                     {"Smith", "Sword", 220},
                                     {"Smith", "Mail", 300}}};

constexpr std::array small_talk{
    "Good hunting!", "Anyone for the crypt?", "Mind the wolves.", "Bread for sale!",
    "/roll",         "Have you met my dog?"};

template <class Request>
Request about(const std::string& item) {
  Request request;
  request.set_item(item);
  return request;
}

auto called(const char* name) {
  return [name](const Object& thing) {
    return thing.is_a("Merchant") && thing.get(builtin::name) == name;
  };
}

auto leading_to(const char* scene) {
  return [scene](const Object& thing) {
    return thing.has(sample::leads) && thing.get(sample::leads) == scene;
  };
}

}  // namespace

Adventurer::Adventurer(Swarm::Bot& bot, Adventurers::Deeds& deeds)
    : bot_(bot), deeds_(deeds), random_((bot.index + 1) * 7919) {
  Client& client = bot.client;
  client.world().on_enter = [this](const Object& object) { steering_.see(object); };
  client.world().on_leave = [this](const Object& object) {
    steering_.forget(object);
    if (target_ == Handle(object)) target_ = {};
  };
  client.on_arrival = [this](const Client::Arrival& arrival) { plan(arrival.scene); };
  client.on<demo::LevelUp>([this](const demo::LevelUp& /*event*/, const Object* source) {
    deeds_.levels += source == bot_.client.player() ? 1 : 0;
  });
  client.on<demo::Offered>([this](const demo::Offered& offered, Object* /*source*/) {
    if (offered.offer().take().gold() > 3 || offered.offer().take().count() > 0) return;
    demo::Accept accept;
    accept.set_from(offered.from());
    accept.set_number(offered.number());
    bot_.client.call(accept, counting(deeds_.trades));
  });
}

OnAnswer<> Adventurer::counting(uint64_t& deed) {
  return [this, &deed](const Answer<>& answer) {
    deed += answer ? 1 : 0;
    if (answer.problem && answer.problem->code() == wire::Problem::RULE_FAILED) {
      ++deeds_.failed_rules;
    }
  };
}

void Adventurer::plan(const std::string& scene) {
  errands_.clear();
  target_ = {};
  turns_spent_ = 0;
  turns_to_wait_ = static_cast<int>(random_() % 20);

  const bool was_in_crypt = std::exchange(comes_from_crypt_, scene.starts_with("Crypt"));
  if (scene == "Town") {
    const auto is_other_player = [this](const Object& thing) {
      return thing.is_a("Player") && &thing != &self();
    };
    errands_ = {{called("Smith"), &Adventurer::shop},
                {called("Grocer"), &Adventurer::shop},
                {is_other_player, &Adventurer::haggle}};
    errands_.resize(errands_.size() + (random_() % 4));
    std::ranges::shuffle(errands_, random_);
    errands_.push_back({leading_to("Field"), &Adventurer::pass_through});
  } else if (comes_from_crypt_) {
    ++deeds_.dungeons;
    plan_hunt(2);
    errands_.push_back({leading_to("Field"), &Adventurer::pass_through});
  } else {
    errands_.emplace_back();
    plan_hunt(was_in_crypt ? 1 : 2 + (random_() % 5));
    const bool goes_down = !was_in_crypt && chance(0.3);
    errands_.push_back({leading_to(goes_down ? "Crypt" : "Town"), &Adventurer::pass_through});
  }
}

void Adventurer::plan_hunt(size_t kills) {
  const auto is_prey = [](const Object& thing) {
    return thing.is_a("Monster") && thing.get(sample::health) > 0;
  };
  const auto is_own_loot = [this](const Object& thing) {
    return thing.has(sample::owner) && thing.get(sample::owner) == self().id();
  };
  for (size_t kill = 0; kill < kills; ++kill) {
    errands_.push_back({is_prey, &Adventurer::fight});
    errands_.push_back({is_own_loot, &Adventurer::pick_up});
  }
}

void Adventurer::take_turn() {
  if (!bot_.playing || !bot_.client.player() || turns_to_wait_-- > 0) return;
  if (!self().has(sample::health)) throw Error("the play scenario needs the sample game");
  if (self().get(sample::health) == 0) return;
  if (errands_.empty()) return plan(bot_.client.arrival().scene);
  if (++turns_spent_ > most_turns_for_errand) return finish_errand();

  const Errand errand = errands_.front();
  if (!errand.wants) return stroll();
  if (!target_ && turns_spent_ % 10 == 1) {
    if (const Object* found = nearest(errand.wants)) target_ = *found;
  }
  if (!target_) {
    const bool is_optional =
        errand.act == &Adventurer::pick_up || errand.act == &Adventurer::haggle;
    return is_optional ? finish_errand() : roam();
  }

  const Vector3 goal = target_->get(builtin::position);
  const float near_enough = errand.act == &Adventurer::haggle ? 20 : arms_length;
  if (distance(bot_.walker.position(), goal) > near_enough) return walk_towards(goal);

  turns_to_wait_ = turns_in_cooldown;
  if ((this->*errand.act)(*target_)) finish_errand();
}

void Adventurer::finish_errand() {
  errands_.pop_front();
  target_ = {};
  turns_spent_ = 0;
}

Object* Adventurer::nearest(const std::function<bool(const Object&)>& wants) const {
  std::vector<Object*> found = bot_.client.world().objects();
  std::erase_if(found, [&](const Object* thing) { return !wants(*thing); });
  const auto best = std::ranges::min_element(found, {}, [&](const Object* thing) {
    return distance(thing->get(builtin::position), bot_.walker.position());
  });
  return best == found.end() ? nullptr : *best;
}

void Adventurer::walk_towards(Vector3 goal) {
  const Vector3 from = bot_.walker.position();
  const Vector3 to = steering_.step(from, {goal.x, 0, goal.z}, stride);
  bot_.walker.place(to);
  bot_.client.move(to, Vector3{0, std::round(std::atan2(to.x - from.x, to.z - from.z) * 57.3F), 0});
}

/// So that they do not all march in one line.
void Adventurer::stroll() {
  const Vector3 here = bot_.walker.position();
  if (turns_spent_ == 1) {
    const float reach = bot_.client.arrival().scene == "Town" ? 14 : 35;
    const float edge = (bot_.client.arrival().width / 2) - 1;
    std::uniform_real_distribution<float> offset(-reach, reach);
    horizon_ = {std::clamp(here.x + offset(random_), -edge, edge), 0,
                std::clamp(here.z + offset(random_), -edge, edge)};
  }
  if (distance(here, horizon_) > stride && turns_spent_ < 70) return walk_towards(horizon_);

  turns_to_wait_ = static_cast<int>(random_() % 20);
  finish_errand();
}

void Adventurer::roam() {
  if (turns_spent_ == 1 || distance(bot_.walker.position(), horizon_) < 5) {
    std::uniform_real_distribution<float> across(-0.3F, 0.3F);
    horizon_ = Vector3{across(random_), 0, across(random_)} * bot_.client.arrival().width;
  }
  walk_towards(horizon_);
}

bool Adventurer::owns(const std::string& item) const {
  return self().record("Bag").find(sample::item, item).has_value();
}

void Adventurer::buy_and_use(const std::string& item) {
  bot_.client.call(about<demo::Buy>(item), counting(deeds_.purchases));
  bot_.client.call(about<demo::Use>(item), counting(deeds_.uses));
}

bool Adventurer::shop(Object& merchant) {
  for (const char* trophy : {"Tusk", "Pelt", "Bone"}) {
    if (!owns(trophy)) continue;
    bot_.client.call(about<demo::Sell>(trophy), counting(deeds_.sales));
    return false;
  }

  const std::string name = merchant.get(builtin::name);
  for (const auto& [seller, item, price] : wares) {
    const bool has_it = name == "Grocer" ? !self().children().empty() : owns(item);
    if (name != seller || has_it) continue;
    if (self().get(sample::gold) >= price) buy_and_use(item);
    break;
  }
  if (name == "Grocer") bot_.client.call(about<demo::Buy>("Bread"), counting(deeds_.purchases));
  return true;
}

bool Adventurer::haggle(Object& player) {
  demo::Offer offer;
  offer.set_partner(to_string(player.id()));
  offer.mutable_give()->set_item("Bread");
  offer.mutable_give()->set_count(1);
  offer.mutable_take()->set_gold(2);

  // Only to other bots, which answer at once: people would be pestered.
  const auto stem = [](const Object& bot) {
    const std::string name = bot.get(builtin::name);
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
  };
  if (stem(player) == stem(self())) bot_.client.call(offer);
  if (chance(0.5)) {
    bot_.client.say(wire::NEARBY, small_talk[random_() % small_talk.size()], {},
                    counting(deeds_.lines));
  }
  return true;
}

bool Adventurer::fight(Object& monster) {
  if (monster.get(sample::health) == 0) return true;
  if (self().get(sample::health) < 40 && owns("Bread")) {
    bot_.client.call(about<demo::Use>("Bread"), counting(deeds_.uses));
  }

  demo::Attack attack;
  attack.set_target(to_string(monster.id()));
  bot_.client.call(attack, counting(deeds_.blows));
  return false;
}

bool Adventurer::pick_up(Object& /*loot*/) {
  bot_.client.call(demo::Gather(), counting(deeds_.loots));
  return true;
}

bool Adventurer::pass_through(Object& /*portal*/) {
  bot_.client.call(demo::Enter());
  return false;
}

}  // namespace throng
