#pragma once

#include <functional>
#include <set>

#include "throng/store/lease.hpp"
#include "throng/store/ledger.hpp"
#include "throng/store/saver.hpp"

namespace throng {

/// A game's persistence. It claims and loads roots, saves all their changes in one batch per
/// tick boundary, keeps their cache entries at most a second behind, and releases them.
class Keeper {
 public:
  /// How a claim ended: with a root, with its owner, or with neither and an error.
  struct Claimed {
    Object* root = nullptr;
    std::string home;            ///< Empty if it has never been in a scene.
    std::string position_scene;  ///< The scene that its Position belongs to, if that is known.
    ownership::GameId owner = 0;
    std::string error;
  };

  Keeper(Host& host, const Stores& stores, Objects& objects, ownership::GameId game);

  /// Whether the database answers.
  bool connected() const { return lease_.connected(); }

  /// Whether this game has lost its right to write. It must then stop without saving.
  bool revoked() const { return lease_.revoked() || saver_.revoked(); }

  /// Takes the root from nobody, or from a game that has fallen silent. The root is pinned, and
  /// stays this game's until `release`. This game is its own `owner` while it holds the root, or is
  /// claiming or releasing it.
  void claim(ObjectId root, std::function<void(Claimed)> done);

  void set_scene(const Object& root, const std::string& home, const std::string& exact) {
    ledger_.set_scene(root, home, exact);
  }

  /// At the coming `save`, takes the root's last changes and destroys it. `done` is called once
  /// another game could claim it.
  void release(Object& root, std::function<void()> done);

  /// Releases a row that is this game's by a claim whose answer never came.
  void disown(ObjectId root);

  /// Call at each tick boundary. Returns whether every earlier batch has committed, and all
  /// changes up to now have been cut.
  bool save();

  /// Call after `save`, when the tick's urgent work is done.
  void tick();

  /// Whether nothing is held and everything has been written.
  bool idle() const { return in_hand_.empty() && saver_.idle(); }
  void retire(std::function<void()> done) { lease_.retire(std::move(done)); }

 private:
  struct Release {
    Object* root;
    std::function<void()> done;
  };

  void on_claim(ObjectId root, Result<ownership::Claim> claim, std::function<void(Claimed)> done);
  Claimed adopt(ObjectId root, const StoredTree& tree, const std::vector<StoredField>& cached);
  void give_back(ObjectId root, std::function<void()> done = {});

  Host& host_;
  Objects& objects_;
  ownership::GameId game_;
  Ledger ledger_;
  std::set<ObjectId> in_hand_;  ///< Roots that are being claimed, held or being released.
  std::set<ownership::GameId> revoking_;
  std::vector<Release> releases_;
  Time next_cache_flush_;
  Lease lease_;
  Saver saver_;
  CacheWriter cache_;
  Lane<Sql> claims_;
};

}  // namespace throng
