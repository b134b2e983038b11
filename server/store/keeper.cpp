#include "throng/store/keeper.hpp"

namespace throng {
namespace {

constexpr size_t most_waiting_claims = 2048;

/// Leaves a fifth of the promised second for the write itself.
constexpr Duration cache_period = 800ms;

}  // namespace

Keeper::Keeper(Host& host, const Stores& stores, Objects& objects, ownership::GameId game)
    : host_(host),
      objects_(objects),
      game_(game),
      ledger_(objects),
      lease_(host, stores, game),
      saver_(host, stores, game),
      cache_(host, stores, [this](ObjectId root) { ledger_.rewrite_cache(root); }),
      claims_(host, stores.sql(), most_waiting_claims) {}

void Keeper::claim(ObjectId root, std::function<void(Claimed)> done) {
  if (!connected()) return done({.error = "the database is unavailable"});
  if (!in_hand_.insert(root).second) return done({.owner = game_});

  claims_.run([game = game_, root](Sql& sql) { return ownership::claim(sql, game, root); },
              [this, root, done = std::move(done)](Result<ownership::Claim> claim) {
                on_claim(root, std::move(claim), done);
              });
}

void Keeper::on_claim(ObjectId root, Result<ownership::Claim> claim,
                      std::function<void(Claimed)> done) {
  using Outcome = ownership::Claim::Outcome;
  if (!claim) {
    // It may have taken effect all the same.
    give_back(root);
    return done({.error = claim.error()});
  }

  if (claim->outcome == Outcome::Granted) {
    cache_.set_database_id(lease_.database_id());
    const int64_t epoch = claim->tree.epoch;
    return cache_.load(root, epoch,
                       [this, root, tree = std::move(claim->tree), done](const auto& cached) {
                         done(adopt(root, tree, cached));
                       });
  }

  in_hand_.erase(root);
  if (claim->outcome == Outcome::Missing) return done({.error = "it is not in the database"});
  if (claim->outcome == Outcome::Revoked) return done({.error = "this game has been revoked"});

  const ownership::GameId owner = claim->owner;
  if (lease_.is_silent(owner) && revoking_.insert(owner).second) {
    log::warning("revoking game {}, whose heartbeat has stopped", owner);
    claims_.run([owner](Sql& sql) { ownership::revoke(sql, owner); },
                [this, owner](const Result<>& revoked) {
                  if (!revoked) revoking_.erase(owner);
                });
  }
  done({.owner = owner});
}

Keeper::Claimed Keeper::adopt(ObjectId root, const StoredTree& tree,
                              const std::vector<StoredField>& cached) {
  const auto loaded = load_tree(objects_, tree, cached);
  if (!loaded) {
    give_back(root);
    return {.error = loaded.error()};
  }
  loaded->root->set_pinned(true);
  ledger_.hold(*loaded, tree);
  return {loaded->root, tree.scene, loaded->position_scene};
}

void Keeper::release(Object& root, std::function<void()> done) {
  releases_.push_back({&root, std::move(done)});
}

void Keeper::disown(ObjectId root) {
  if (in_hand_.insert(root).second) give_back(root);
}

void Keeper::give_back(ObjectId root, std::function<void()> done) {
  saver_.next().released.push_back(root);
  saver_.after_next([this, root, done = std::move(done)] {
    in_hand_.erase(root);
    if (done) done();
  });
}

bool Keeper::save() {
  ledger_.collect();

  // A released root is frozen here, so its changes may wait in the next batch for everyone else's.
  for (Release& release : std::exchange(releases_, {})) {
    const ObjectId id = release.root->id();
    cache_.write(ledger_.let_go(*release.root, saver_.next()),
                 [this, id, done = std::move(release.done)] { give_back(id, done); });
    release.root->set_pinned(false);
    release.root->destroy();
  }

  if (saver_.in_flight()) return false;
  ledger_.take_saves(saver_.next());
  saver_.cut();
  return true;
}

void Keeper::tick() {
  if (host_.now() >= next_cache_flush_ && cache_.idle()) {
    next_cache_flush_ = host_.now() + cache_period;
    for (CacheWriter::Entry& entry : ledger_.take_cache_writes()) cache_.write(std::move(entry));
  }
  cache_.tick();
  saver_.tick();
  lease_.tick();
}

}  // namespace throng
