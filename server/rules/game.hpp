#pragma once

#include <deque>
#include <functional>
#include <map>
#include <random>
#include <set>

#include "throng/rules/exposed.hpp"
#include "throng/rules/outlet.hpp"
#include "throng/scene/scenes.hpp"

namespace throng {

class GmCommands;

/// Thrown by a rule to turn a request down. The player gets its text, and nothing is logged.
class Refusal : public Error {
 public:
  using Error::Error;
};

/// All that rules see of Throng: objects, scenes, time, players and messages. It does no I/O, and
/// everything runs on one thread. What a rule throws ends that one call and is logged.
class Game {
 public:
  using PlayerHook = std::function<void(Object& player)>;
  using ChatHook = std::function<void(Object& player, std::string& text)>;

  /// `run` is the high half of new ids, and `seed` starts `random`. Clients see ids, so the two
  /// must differ. `report` gets each failure of a rule.
  Game(const Registry& registry, Outlet& outlet, Time now, uint64_t run, uint64_t seed,
       std::function<void(const std::string&)> report);

  ~Game();

  const Registry& registry() const { return objects_.registry(); }
  Objects& objects() { return objects_; }
  Scenes& scenes() { return scenes_; }
  std::mt19937_64& random() { return random_; }

  /// The GM console's commands, to add to. Include "throng/rules/gm_commands.hpp" for it.
  GmCommands& commands() { return *commands_; }

  /// The object whose id a client has sent as text. Null if there is none here, or it is no id.
  Object* find(std::string_view id) const;

  /// The time of the current tick.
  Time now() const { return timers_.now(); }

  /// Observes a property or a record on a whole class. See Objects::observe.
  template <class Member, class Function>
  Subscription observe(const Member& member, Function function) {
    return objects_.observe(member, std::move(function));
  }

  /// Runs `body` as a transaction, and returns what it returns. If it throws, nothing that it did
  /// through Throng remains, and the exception goes on. Observers, messages, mail and components'
  /// `init` and `clear` wait for the outermost transaction to succeed.
  template <class Body>
  auto transact(Body body) {
    if constexpr (std::is_void_v<decltype(body())>) {
      journal().run(std::ref(body), guard_);
    } else {
      std::optional<decltype(body())> result;
      journal().run([&] { result.emplace(body()); }, guard_);
      return std::move(*result);
    }
  }

  // Timers. One that is given an object is passed it, and stops when the object is destroyed or
  // leaves this game. Timers are not saved.

  TimerId after(Duration delay, std::function<void()> action);
  TimerId every(Duration period, std::function<void()> action);
  TimerId after(Duration delay, Object& object, std::function<void(Object&)> action);
  TimerId every(Duration period, Object& object, std::function<void(Object&)> action);
  void cancel(TimerId timer);

  // Players.

  /// Once in a character's life, at its first entry. Its changes are saved with that entry.
  void on_create(PlayerHook hook) { create_hooks_.push_back(std::move(hook)); }

  /// Each time that a player comes to this game, and goes. It is in its scene during both.
  void on_enter(PlayerHook hook) { enter_hooks_.push_back(std::move(hook)); }
  void on_leave(PlayerHook hook) { leave_hooks_.push_back(std::move(hook)); }

  /// Sees each chat line first. It may change the text, or throw a Refusal.
  void on_chat(ChatHook hook) { chat_hooks_.push_back(std::move(hook)); }

  /// When this game is told to stop. Players in instances are moved out after `time_left`.
  void on_drain(std::function<void(Duration time_left)> hook) {
    drain_hooks_.push_back(std::move(hook));
  }

  /// After the console's `reload` has changed the elements.
  void on_reload(std::function<void()> hook) { reload_hooks_.push_back(std::move(hook)); }

  bool is_player(const Object& object) const { return players_.contains(object.id()); }
  std::vector<Object*> players() const;
  std::vector<Object*> players_in(const Scene& scene) const;

  /// Moves a player to a scene here, at once. Without a position it arrives at the entry.
  void travel(Object& player, Scene& scene, std::optional<Vector3> position = {});

  /// Moves a player to a shared scene by name. If another game runs that scene, the player leaves
  /// this one at the end of the tick, and its client stays connected.
  void travel(Object& player, const std::string& scene, std::optional<Vector3> position = {});

  /// The same, into a new instance on whichever game has room, which may be this one.
  void travel_to_instance(Object& player, const std::string& kind,
                          std::optional<Vector3> position = {});

  void kick(Object& player, const std::string& reason);

  /// Has some game load a shared scene soon, though no player may be bound for it.
  void load_scene(const std::string& scene);

  // Persistent objects: characters, shared scenes' state, and named objects such as guilds.

  /// The id of a named object, whether or not it exists. Names follow the rules for characters'
  /// names, and a bad one is a Refusal.
  ObjectId id_of(std::string_view class_name, std::string_view name) const;
  ObjectId id_of_scene(std::string_view scene) const;

  // Each of the next three returns at once, and later calls exactly one of its callbacks.

  /// Brings a named object to this game, making it if need be, and runs `use` as a transaction.
  /// If that fails, a new object is not kept.
  void open(std::string_view class_name, std::string_view name,
            std::function<void(Object&, bool is_new)> use, Otherwise otherwise = {});

  /// The same for any persistent object that exists, unless it is in play on another game.
  void visit(ObjectId id, std::function<void(Object&)> use, Otherwise otherwise = {});

  /// Runs `found` as a transaction, with the id of the character of that name, online or not.
  void find_character(std::string_view name, std::function<void(ObjectId)> found,
                      Otherwise otherwise = {});

  /// Destroys a named object and its children, and deletes them from the stores.
  void erase(Object& object);

  /// Sends a protobuf message to a persistent object, wherever it is. The letter is stored with
  /// this tick's changes, and takes effect exactly once.
  template <class Letter>
  void mail(ObjectId recipient, const Letter& letter) {
    post(recipient, Packet::of(letter));
  }

  /// Takes each Letter with `handler(recipient, letter)`, as a transaction. If that throws, the
  /// letter stays and is tried again.
  template <class Letter, class Handler>
  void on_mail(Handler handler) {
    add_handler(mail_handlers_, Letter().GetTypeName(),
                [handler](Object& recipient, const std::string& body) mutable {
                  handler(recipient, parsed<Letter>(body));
                  return std::string();
                });
  }

  // Messages, which are the game's own protobuf types.

  /// Answers each Request with `handler(player, request)`, which returns a message or nothing.
  template <class Request, class Handler>
  void handle(Handler handler) {
    add_handler(handlers_, Request().GetTypeName(),
                [handler](Object& player, const std::string& body) mutable {
                  const auto request = parsed<Request>(body);
                  if constexpr (std::is_void_v<decltype(handler(player, request))>) {
                    handler(player, request);
                    return std::string();
                  } else {
                    return handler(player, request).SerializeAsString();
                  }
                });
  }

  template <class Event>
  void send(const Object& player, const Event& event) {
    check_is_player(player);
    emit(&Outlet::send, player, Packet::of(event));
  }

  /// To the object's owner and to everyone who sees it.
  template <class Event>
  void send_to_view(const Object& source, const Event& event) {
    emit(&Outlet::send_to_view, source, Packet::of(event));
  }

  template <class Event>
  void send_to_scene(const Scene& scene, const Event& event) {
    emit(&Outlet::send_to_scene, scene, Packet::of(event));
  }

  /// To every player on every game.
  template <class Event>
  void send_to_realm(const Event& event) {
    journal().on_success([this, packet = Packet::of(event)] { outlet_.send_to_realm(packet); });
  }

  // Scripts.

  /// Lets scripts run `function` with `game.call(name, ...)`. It may take and return objects,
  /// bools, and the types of properties.
  template <class Function>
  void expose(std::string name, Function function) {
    exposed_.add(std::move(name), std::function(std::move(function)));
  }

  /// How much CPU time one call of a script may take.
  Duration script_time = 250ms;

  // For rules whose types are not known when they are compiled, such as scripts.

  const Exposed& exposed() const { return exposed_; }

  using RawHandler = std::function<std::string(Object& subject, const std::string& body)>;
  using Handlers = std::map<std::string, RawHandler>;
  Handlers& request_handlers() { return handlers_; }
  Handlers& mail_handlers() { return mail_handlers_; }

  /// Sees the data of a reload before any game applies it, and throws an Error to refuse it. What
  /// it returns is called if the reload goes ahead, and must not fail.
  using ReloadCheck = std::function<std::function<void()>(const Registry& next)>;
  void before_reload(ReloadCheck check) { reload_checks_.push_back(std::move(check)); }

  // The rest is how a server, or a test, drives the game.

  Guard& guard() { return guard_; }

  /// How a request that ran a rule ended.
  struct Answer {
    enum class Kind : uint8_t { Done, Refused, Failed, Unavailable };

    Kind kind = Kind::Done;
    std::string text;     ///< The serialised reply, or what to tell the player.
    bool stored = false;  ///< Whether the rule changed anything that is stored.
  };

  /// Runs `rule`, telling a Refusal from a fault. In an outage of the database it is run as a
  /// transaction, and undone if it changes what is stored.
  Answer attempt(std::string_view name, const Object* subject,
                 const std::function<std::string()>& rule);

  /// The same, always as a transaction.
  Answer attempt_whole(std::string_view name, const Object* subject,
                       const std::function<void()>& rule);

  /// Runs a rule's callback as a transaction, and if that fails, tells `otherwise` why.
  void call_back(std::string_view name, const std::function<void()>& rule,
                 const Otherwise& otherwise);

  /// Whether the attempt that is running has changed anything that is stored.
  bool rule_has_stored() {
    return writes_before_rule_ && journal().stored_writes() != *writes_before_rule_;
  }

  Answer call(Object& player, const Packet& request);

  /// Whether the letter has taken effect.
  bool deliver(Object& recipient, const Packet& letter);

  void announce_drain(Duration time_left);

  /// Throws if the rules refuse that data. Call what it returns once the registry has taken it.
  std::function<void()> prepare_reload(const Registry& next);

  /// If Done, the text is what to say.
  Answer review_chat(Object& player, std::string text);

  /// Without a position the player arrives at the scene's entry.
  void admit(Object& player, Scene& scene, std::optional<Vector3> position, bool is_new);

  /// Returns the scene that it was in, if any.
  const Scene* see_off(Object& player);

  /// Runs the timers that are due, then the scenes and the components.
  void update(Time now);
  void end_tick();

 private:
  template <class Message>
  static Message parsed(const std::string& body) {
    Message message;
    if (!message.ParseFromString(body)) throw Refusal("that is not a {}", message.GetTypeName());
    return message;
  }

  template <class Audience>
  void emit(void (Outlet::*how)(const Audience&, const Packet&), const Audience& audience,
            Packet event) {
    journal().on_success(
        [this, how, &audience, event = std::move(event)] { (outlet_.*how)(audience, event); });
  }

  Journal& journal() { return objects_.journal(); }
  static void add_handler(Handlers& handlers, const std::string& type, RawHandler handler);
  TimerId start_timer(Duration delay, Duration period, const Object* owner,
                      std::function<void()> action);
  void post(ObjectId recipient, Packet letter);
  void check_is_player(const Object& object) const;
  void run_hooks(std::string_view name, const std::deque<PlayerHook>& hooks, Object& player);
  void check_can_travel(const Object& player) const;
  void depart(Object& player, Destination destination);
  Vector3 entry_of(const Scene& scene);

  Outlet& outlet_;
  Guard guard_;
  Objects objects_;
  Timers timers_;
  Scenes scenes_;
  std::mt19937_64 random_;
  std::unique_ptr<GmCommands> commands_;
  std::map<ObjectId, Object*> players_;
  std::set<ObjectId> departing_;  ///< Players that a transfer takes at the end of this tick.
  std::optional<uint64_t> writes_before_rule_;
  Exposed exposed_;
  Handlers handlers_;
  Handlers mail_handlers_;
  std::deque<PlayerHook> create_hooks_;
  std::deque<PlayerHook> enter_hooks_;
  std::deque<PlayerHook> leave_hooks_;
  std::deque<ChatHook> chat_hooks_;
  std::deque<std::function<void(Duration)>> drain_hooks_;
  std::deque<std::function<void()>> reload_hooks_;
  std::vector<ReloadCheck> reload_checks_;
};

}  // namespace throng
