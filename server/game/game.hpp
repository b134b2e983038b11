#pragma once

#include <deque>
#include <functional>
#include <map>
#include <random>
#include <set>

#include "throng/game/outlet.hpp"
#include "throng/scene/scenes.hpp"

namespace throng {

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

  const Registry& registry() const { return objects_.registry(); }
  Objects& objects() { return objects_; }
  Scenes& scenes() { return scenes_; }
  std::mt19937_64& random() { return random_; }

  /// The time of the current tick.
  Time now() const { return timers_.now(); }

  /// Observes a property or a record on a whole class. See Objects::observe.
  template <class Member, class Function>
  Subscription observe(const Member& member, Function function) {
    return objects_.observe(member, std::move(function));
  }

  // Timers. One that is given an object is passed it, and stops when the object is destroyed or
  // leaves this game. Timers are not saved.

  TimerId after(Duration delay, std::function<void()> action);
  TimerId every(Duration period, std::function<void()> action);
  TimerId after(Duration delay, Object& object, std::function<void(Object&)> action);
  TimerId every(Duration period, Object& object, std::function<void(Object&)> action);
  void cancel(TimerId timer) { timers_.cancel(timer); }

  // Players.

  /// Once in a character's life, at its first entry. Its changes are saved with that entry.
  void on_create(PlayerHook hook) { create_hooks_.push_back(std::move(hook)); }

  /// Each time that a player comes to this game, and goes. It is in its scene during both.
  void on_enter(PlayerHook hook) { enter_hooks_.push_back(std::move(hook)); }
  void on_leave(PlayerHook hook) { leave_hooks_.push_back(std::move(hook)); }

  /// Sees each chat line first. It may change the text, or throw a Refusal.
  void on_chat(ChatHook hook) { chat_hooks_.push_back(std::move(hook)); }

  bool is_player(const Object& object) const { return players_.contains(object.id()); }
  std::vector<Object*> players() const;
  std::vector<Object*> players_in(const Scene& scene) const;

  /// Moves a player to a scene here, at once. Without a position it arrives at the entry.
  void travel(Object& player, Scene& scene, std::optional<Vector3> position = {});

  /// Moves a player to a shared scene by name. If another game runs that scene, the player leaves
  /// this one at the end of the tick, and its client stays connected.
  void travel(Object& player, const std::string& scene, std::optional<Vector3> position = {});

  void kick(Object& player, const std::string& reason) { outlet_.kick(player, reason); }

  // Messages, which are the game's own protobuf types.

  /// Answers each Request with `handler(player, request)`, which returns a message or nothing.
  template <class Request, class Handler>
  void handle(Handler handler) {
    add_handler(Request().GetTypeName(),
                [handler](Object& player, const std::string& body) mutable {
                  Request request;
                  if (!request.ParseFromString(body))
                    throw Refusal("that is not a {}", request.GetTypeName());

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
    outlet_.send(player, Packet::of(event));
  }

  /// To the object's owner and to everyone who sees it.
  template <class Event>
  void send_to_view(const Object& source, const Event& event) {
    outlet_.send_to_view(source, Packet::of(event));
  }

  template <class Event>
  void send_to_scene(const Scene& scene, const Event& event) {
    outlet_.send_to_scene(scene, Packet::of(event));
  }

  /// To every player on every game.
  template <class Event>
  void send_to_realm(const Event& event) {
    outlet_.send_to_realm(Packet::of(event));
  }

  // The rest is how a server, or a test, drives the game.

  const Guard& guard() const { return guard_; }

  /// How a request that ran a rule ended.
  struct Answer {
    enum class Kind : uint8_t { Done, Refused, Failed };

    Kind kind = Kind::Done;
    std::string text;  ///< The serialised reply, or the refusal.
  };

  /// Runs `rule` for a player, telling a Refusal from a fault.
  Answer attempt(std::string_view name, Object& player, const std::function<std::string()>& rule);
  Answer call(Object& player, const Packet& request);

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
  using RawHandler = std::function<std::string(Object& player, const std::string& body)>;

  void add_handler(const std::string& type, RawHandler handler);
  void run_hooks(std::string_view name, const std::deque<PlayerHook>& hooks, Object& player);
  void check_can_travel(const Object& player) const;
  Vector3 entry_of(const Scene& scene);

  Outlet& outlet_;
  Guard guard_;
  Objects objects_;
  Timers timers_;
  Scenes scenes_;
  std::mt19937_64 random_;
  std::map<ObjectId, Object*> players_;
  std::set<ObjectId> departing_;  ///< Players that a transfer takes at the end of this tick.
  std::map<std::string, RawHandler> handlers_;
  std::deque<PlayerHook> create_hooks_;
  std::deque<PlayerHook> enter_hooks_;
  std::deque<PlayerHook> leave_hooks_;
  std::deque<ChatHook> chat_hooks_;
};

}  // namespace throng
