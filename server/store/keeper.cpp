#include "throng/store/keeper.hpp"

namespace throng {
namespace {

constexpr size_t most_waiting_claims = 2048;
constexpr Duration longest_delay = 10s;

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
      class_check_(host, saver_.lane(), objects.registry(), game),
      mailroom_(host, stores, saver_, game),
      cache_(host, stores, [this](ObjectId root) { ledger_.rewrite_cache(root); }),
      claims_(host, "claims", stores.sql(), most_waiting_claims) {}

bool Keeper::in_outage() const {
  return std::max(lease_.silence(), saver_.delay()) > longest_delay;
}

Object* Keeper::held(ObjectId root) const {
  const auto found = in_hand_.find(root);
  return found == in_hand_.end() ? nullptr : found->second;
}

void Keeper::claim(ObjectId root, OnClaimed done, std::optional<Blank> blank) {
  if (!open()) return done({.error = "the database is unavailable"});
  if (claims_.full()) return done({.error = "too many loads are waiting"});
  if (!in_hand_.try_emplace(root).second) return done({.owner = game_});

  claims_.run(
      [game = game_, root, blank](Sql& sql) {
        if (blank) ownership::reserve(sql, root, blank->name);
        return ownership::claim(sql, game, root);
      },
      [this, root, done = std::move(done), blank](Result<ownership::Claim> claim) {
        on_claim(root, std::move(claim), done, blank);
      });
}

void Keeper::on_claim(ObjectId root, Result<ownership::Claim> claim, const OnClaimed& done,
                      const std::optional<Blank>& blank) {
  using Outcome = ownership::Claim::Outcome;
  if (!claim) {
    // It may have taken effect all the same. A batch is retried until that is undone.
    give_back(root);
    return done({.error = claim.error()});
  }

  if (claim->outcome != Outcome::Granted) {
    in_hand_.erase(root);
    if (claim->outcome == Outcome::Revoked) return done({.error = "this game has been revoked"});
    return done({.owner = claim->owner, .missing = claim->outcome == Outcome::Missing});
  }

  cache_.set_database_id(lease_.database_id());
  if (claim->tree.vacant()) {
    if (blank) return done(found(root, std::move(claim->tree), *blank));
    give_back(root);
    return done({.missing = true});
  }
  const int64_t epoch = claim->tree.epoch;
  cache_.load(root, epoch, [this, root, tree = std::move(claim->tree), done](const auto& cached) {
    done(adopt(root, tree, cached));
  });
}

Keeper::Claimed Keeper::found(ObjectId root, StoredTree tree, const Blank& blank) {
  tree.objects.front().class_name = blank.class_name;
  tree.objects.front().prototype = blank.prototype;
  Claimed claimed = adopt(root, tree, {});
  claimed.is_new = true;
  if (claimed.root) saver_.next().founded.push_back(tree.objects.front());
  return claimed;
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
  saver_.next().fields.append_range(loaded->notes);
  in_hand_[root] = loaded->root;
  return {loaded->root, tree.scene, loaded->position_scene};
}

void Keeper::release(Object& root, std::function<void()> done) {
  ensure(std::exchange(in_hand_.at(root.id()), nullptr) != nullptr, "a root is released once");
  mailroom_.close(root.id());
  releases_.push_back({&root, std::move(done)});
}

std::vector<Object*> Keeper::releasing() const {
  std::vector<Object*> roots;
  roots.reserve(releases_.size());
  for (const Release& release : releases_) roots.push_back(release.root);
  return roots;
}

void Keeper::disown(ObjectId root) {
  if (class_check_.passed() && in_hand_.try_emplace(root).second) give_back(root);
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
    const auto finish = [this, id, done = std::move(release.done)] { give_back(id, done); };
    if (!release.root->alive()) {
      saver_.next().erased.push_back(id);
      auto blank_entry = ledger_.forget(id);
      blank_entry ? cache_.write(std::move(*blank_entry), finish) : finish();
      continue;
    }
    cache_.write(ledger_.let_go(*release.root, saver_.next()), finish);
    release.root->set_pinned(false);
    release.root->destroy();
  }

  if (saver_.in_flight()) return false;
  ledger_.take_saves(saver_.next());
  saver_.cut();
  return true;
}

void Keeper::tick() {
  if (host_.now() >= next_cache_flush_ && cache_.wants_more()) {
    next_cache_flush_ = host_.now() + cache_period;
    for (CacheWriter::Entry& entry : ledger_.take_cache_writes()) cache_.write(std::move(entry));
  }
  cache_.tick();
  saver_.tick();
  lease_.tick();
  if (lease_.connected()) class_check_.tick();
  if (open()) mailroom_.tick();
}

}  // namespace throng
