#include "throng/rules/game.hpp"

#include "throng/core/text.hpp"
#include "throng/rules/gm_commands.hpp"

namespace throng {
namespace {

/// Undoes a rule that changed stored data during an outage. Rules cannot catch it.
struct Outage {};

Duration checked_period(Duration period) {
  if (period <= Duration::zero()) throw Error("a timer's period must be above zero");
  return period;
}

}  // namespace

Game::Game(const Registry& registry, Outlet& outlet, Time now, uint64_t run, uint64_t seed,
           std::function<void(const std::string&)> report)
    : outlet_(outlet),
      guard_(std::move(report)),
      objects_(registry, IdSource(run)),
      timers_(now, guard_),
      scenes_(objects_, timers_, guard_),
      random_(seed),
      commands_(std::make_unique<GmCommands>()) {}

Game::~Game() = default;

Object* Game::find(std::string_view id) const {
  const auto parsed = parse_value(id, Type::Object);
  return parsed ? objects_.find(std::get<ObjectId>(*parsed)) : nullptr;
}

TimerId Game::start_timer(Duration delay, Duration period, const Object* owner,
                          std::function<void()> action) {
  const TimerId timer = timers_.start(delay, period, owner, std::move(action));
  journal().on_undo([this, timer] { timers_.cancel(timer); });
  return timer;
}

void Game::cancel(TimerId timer) {
  journal().on_success([this, timer] { timers_.cancel(timer); });
}

TimerId Game::after(Duration delay, std::function<void()> action) {
  return start_timer(delay, {}, nullptr, std::move(action));
}

TimerId Game::every(Duration period, std::function<void()> action) {
  return start_timer(period, checked_period(period), nullptr, std::move(action));
}

TimerId Game::after(Duration delay, Object& object, std::function<void(Object&)> action) {
  return start_timer(delay, {}, &object, std::bind_front(std::move(action), std::ref(object)));
}

TimerId Game::every(Duration period, Object& object, std::function<void(Object&)> action) {
  return start_timer(period, checked_period(period), &object,
                     std::bind_front(std::move(action), std::ref(object)));
}

std::vector<Object*> Game::players() const {
  std::vector<Object*> all;
  all.reserve(players_.size());
  for (const auto& [id, player] : players_) all.push_back(player);
  return all;
}

std::vector<Object*> Game::players_in(const Scene& scene) const {
  std::vector<Object*> found = scene.pinned();
  std::erase_if(found, [&](const Object* object) { return !is_player(*object); });
  return found;
}

Vector3 Game::entry_of(const Scene& scene) {
  const SceneShape& shape = scene.shape();
  std::uniform_real_distribution<float> scatter(-0.5F, 0.5F);
  return shape.entry + Vector3{scatter(random_), 0, scatter(random_)} * shape.entry_width;
}

void Game::check_is_player(const Object& object) const {
  if (!is_player(object)) throw Error("{} is not a player on this game", object.describe());
}

void Game::check_can_travel(const Object& player) const {
  if (departing_.contains(player.id())) throw Refusal("a journey has already begun");
}

void Game::travel(Object& player, Scene& scene, std::optional<Vector3> position) {
  check_can_travel(player);
  if (position) scene.shape().check_contains(*position, scene.name());
  scene.add(player);
  player.set(builtin::position, position ? *position : entry_of(scene), "travel");
}

void Game::travel(Object& player, const std::string& scene, std::optional<Vector3> position) {
  if (Scene* here = scenes_.find(scene)) return travel(player, *here, position);
  depart(player, {scene, position});
}

void Game::travel_to_instance(Object& player, const std::string& kind,
                              std::optional<Vector3> position) {
  depart(player, {kind, position, true});
}

void Game::depart(Object& player, Destination destination) {
  const std::string& scene = destination.scene;
  scenes_.check_can_load(scene);
  if (destination.position) scenes_.shape_of(scene).check_contains(*destination.position, scene);
  check_can_travel(player);
  check_is_player(player);
  if (!outlet_.can_transfer()) throw Refusal("{} cannot be reached just now", scene);

  departing_.insert(player.id());
  journal().count_write(true);
  journal().on_undo([this, id = player.id()] { departing_.erase(id); });
  journal().on_success([this, &player, destination = std::move(destination)] {
    outlet_.transfer(player, destination);
  });
}

void Game::kick(Object& player, const std::string& reason) {
  check_is_player(player);
  journal().on_success([this, &player, reason] { outlet_.kick(player, reason); });
}

void Game::load_scene(const std::string& scene) {
  scenes_.check_can_load(scene);
  journal().on_success([this, scene] { outlet_.load_scene(scene); });
}

void Game::add_handler(Handlers& handlers, const std::string& type, RawHandler handler) {
  if (!handlers.emplace(type, std::move(handler)).second) throw Error("{} has two handlers", type);
}

Game::Answer Game::attempt(std::string_view name, const Object* subject,
                           const std::function<std::string()>& rule) {
  const auto unless_it_stores = [&] {
    std::string text = rule();
    if (rule_has_stored()) throw Outage();
    return text;
  };

  Answer answer{Answer::Kind::Failed, "the server could not carry that out"};
  const auto outer = std::exchange(writes_before_rule_, journal().stored_writes());
  guard_.run(name, subject, [&] {
    try {
      answer = {Answer::Kind::Done, outlet_.in_outage() ? transact(unless_it_stores) : rule()};
    } catch (const Refusal& refusal) {
      answer = {Answer::Kind::Refused, refusal.what()};
    } catch (const Outage&) {
      answer = {Answer::Kind::Unavailable, "nothing can be saved just now; try again"};
    }
  });
  answer.stored = rule_has_stored();
  writes_before_rule_ = outer;
  return answer;
}

Game::Answer Game::attempt_whole(std::string_view name, const Object* subject,
                                 const std::function<void()>& rule) {
  return attempt(name, subject, [&] {
    transact(rule);
    return std::string();
  });
}

void Game::call_back(std::string_view name, const std::function<void()>& rule,
                     const Otherwise& otherwise) {
  const Answer answer = attempt_whole(name, nullptr, rule);
  if (answer.kind == Answer::Kind::Done || !otherwise) return;
  guard_.run(name, nullptr, [&] { otherwise(answer.text); });
}

void Game::announce_drain(Duration time_left) {
  for (size_t i = 0, end = drain_hooks_.size(); i < end; ++i) {
    guard_.run("on_drain", nullptr, [&] { drain_hooks_[i](time_left); });
  }
}

std::function<void()> Game::prepare_reload(const Registry& next) {
  std::vector<std::function<void()>> steps;
  steps.reserve(reload_checks_.size());
  for (const ReloadCheck& check : reload_checks_) steps.push_back(check(next));

  Problems problems;
  scenes_.check_definitions(next, problems);
  if (!problems.errors().empty()) throw Error("{}", problems.as_failure().message);

  return [this, steps] {
    for (const auto& step : steps) step();
    for (size_t i = 0, end = reload_hooks_.size(); i < end; ++i)
      guard_.run("on_reload", nullptr, reload_hooks_[i]);
  };
}

Game::Answer Game::call(Object& player, const Packet& request) {
  const auto handler = handlers_.find(request.type);
  if (handler == handlers_.end()) {
    return {Answer::Kind::Refused, fmt::format("no rule handles {}", in_quotes(request.type))};
  }
  return attempt(request.type, &player, [&] { return handler->second(player, request.body); });
}

Game::Answer Game::review_chat(Object& player, std::string text) {
  return attempt("on_chat", &player, [&] {
    for (size_t i = 0, end = chat_hooks_.size(); i < end; ++i) chat_hooks_[i](player, text);
    if (!is_utf8(text)) throw Error("it left text that is not UTF-8");
    return text;
  });
}

void Game::admit(Object& player, Scene& scene, std::optional<Vector3> position, bool is_new) {
  if (!position || !scene.shape().contains(*position)) position = entry_of(scene);
  guard_.run("entry", &player, [&] { player.set(builtin::position, *position, "travel"); });

  players_.emplace(player.id(), &player);
  guard_.run("entry", &player, [&] { scene.add(player); });
  if (is_new) run_hooks("on_create", create_hooks_, player);
  run_hooks("on_enter", enter_hooks_, player);
}

const Scene* Game::see_off(Object& player) {
  run_hooks("on_leave", leave_hooks_, player);
  const Scene* scene = player.find_node() ? &player.node().scene() : nullptr;
  scenes_.take_out(player);
  players_.erase(player.id());
  departing_.erase(player.id());
  return scene;
}

/// By index, because a hook may add another.
void Game::run_hooks(std::string_view name, const std::deque<PlayerHook>& hooks, Object& player) {
  for (size_t i = 0, end = hooks.size(); i < end; ++i) {
    guard_.run(name, &player, [&] { hooks[i](player); });
  }
}

void Game::update(Time now) {
  const Seconds elapsed = now - timers_.now();
  timers_.advance(now);
  scenes_.update(elapsed);
}

void Game::end_tick() {
  scenes_.end_tick();
  objects_.end_tick();
}

}  // namespace throng
