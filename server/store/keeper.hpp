#pragma once

#include <functional>
#include <map>

#include "throng/store/class_check.hpp"
#include "throng/store/lease.hpp"
#include "throng/store/ledger.hpp"
#include "throng/store/mailroom.hpp"

namespace throng {

/// A game's persistence. It claims and loads roots, saves all their changes in one batch per
/// tick boundary, keeps their cache entries at most a second behind, and releases them.
class Keeper {
 public:
  /// How a claim ended: with a root, with its owner, as missing, or with an error.
  struct Claimed {
    Object* root = nullptr;
    std::string home;            ///< Empty if it has never been in a scene.
    std::string position_scene;  ///< The scene that its Position belongs to, if that is known.
    bool is_new = false;         ///< Made from the claim's Blank.
    ownership::GameId owner = 0;
    bool missing = false;
    std::string error;
  };

  /// What to make of a root that does not exist.
  struct Blank {
    std::string name;
    std::string class_name;
    std::string prototype;
  };

  using OnClaimed = std::function<void(const Claimed&)>;

  Keeper(Host& host, const Stores& stores, Objects& objects, ownership::GameId game);

  Lease& lease() { return lease_; }
  Mailroom& mailroom() { return mailroom_; }

  /// Whether the database answers, and its data suits this game's classes.
  bool open() const { return lease_.connected() && class_check_.passed(); }

  /// Whether this game's classes would lose stored data. It must then stop.
  bool unfit() const { return class_check_.failed(); }

  /// Whether the database has taken nothing for ten seconds.
  bool in_outage() const;

  /// Whether this game has lost its right to write. It must then stop without saving.
  bool revoked() const { return lease_.revoked() || saver_.revoked(); }

  /// Takes the root from nobody, or from a game that has been revoked. The root is pinned, and
  /// stays this game's until `release`. This game is its own `owner` while the root is in hand.
  void claim(ObjectId root, OnClaimed done, std::optional<Blank> blank = {});

  /// Whether the root is being claimed, held or being released.
  bool has_in_hand(ObjectId root) const { return in_hand_.contains(root); }

  /// Null unless the root is held, and its release has not been asked for.
  Object* held(ObjectId root) const;

  void set_scene(const Object& root, const std::string& home, const std::string& exact) {
    ledger_.set_scene(root, home, exact);
  }

  const std::string& home_of(const Object& root) const { return ledger_.home_of(root); }

  /// Calls `action` once every change up to now is stored.
  void after_commit(std::function<void()> action) { saver_.after_next(std::move(action)); }

  /// At the coming `save`, takes the root's last changes and destroys it. `done` is called once
  /// another game could claim it. A root that is dead by then is erased from the stores.
  void release(Object& root, std::function<void()> done = {});

  /// The roots that the coming `save` will destroy. No rule may run then, so they must be out of
  /// their scenes before it.
  std::vector<Object*> releasing() const;

  /// Releases a row that is this game's by a claim whose answer never came.
  void disown(ObjectId root);

  /// Call at each tick boundary. Returns whether every earlier batch has committed, and all
  /// changes up to now have been cut.
  bool save();

  /// Call after `save`, when the tick's urgent work is done.
  void tick();

  /// Whether nothing is held and everything has been written.
  bool idle() const { return in_hand_.empty() && saver_.idle(); }

 private:
  struct Release {
    Object* root;
    std::function<void()> done;
  };

  void on_claim(ObjectId root, Result<ownership::Claim> claim, const OnClaimed& done,
                const std::optional<Blank>& blank);
  Claimed adopt(ObjectId root, const StoredTree& tree, const std::vector<StoredField>& cached);
  Claimed found(ObjectId root, StoredTree tree, const Blank& blank);
  void give_back(ObjectId root, std::function<void()> done = {});

  Host& host_;
  Objects& objects_;
  ownership::GameId game_;
  Ledger ledger_;
  std::map<ObjectId, Object*> in_hand_;  ///< Null while being claimed or released.
  std::vector<Release> releases_;
  Time next_cache_flush_;
  Lease lease_;
  Saver saver_;
  ClassCheck class_check_;
  Mailroom mailroom_;
  CacheWriter cache_;
  Lane<Sql> claims_;
};

}  // namespace throng
